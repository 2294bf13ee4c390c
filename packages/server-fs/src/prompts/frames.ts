// Finds the project's own lines in a stack trace, which may come from another machine.
import { closeSync } from "node:fs";
import { basename } from "node:path";
import { unescape as percentDecoded } from "node:querystring";
import { count, exactName, once } from "@ferrule/core";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { startingPoints } from "../find/entries.ts";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";
import { TextFile } from "../text/text-file.ts";

export interface Frame {
  file: NamedPath;
  line: number;
  /** The trace names another path, which only ends like this one. */
  isGuess: boolean;
}

interface Mention {
  /** The path, with what comes before it on its line, since a path may hold spaces. */
  text: string;
  /** The path, if it has no space or is in quotes or brackets. */
  path: string;
  line: number;
}

export const LINES_AROUND = 10;
const FRAMES_SHOWN = 5;
const FRAMES_TRIED = 200;
const MAX_PATH = 500;
// `a.ts:12`, `a.ts(12,5)`, C#'s `a.cs:line 12` and Python's `"a.py", line 12`.
const LINE_NUMBER = /(?<=\.[A-Za-z]\w{0,9})(?::line |[:(]|", line )(\d{1,9})/g;
const LIBRARY =
  /node_modules\/|(?:site|dist)-packages\/|\/lib\/python\d|\bnode:|\/pkg\/mod\/|\/rustc\/|\.cargo\/registry\//;

/** The innermost frames that can be shown. The others are under `Left out:`. */
export async function framesOf(context: Context, trace: string): Promise<Frame[]> {
  const { whitelist, leftOut } = context;
  const mentions = mentionsIn(trace).filter(({ text }) => !LIBRARY.test(text));
  const projectFiles = once(() => filesByRoot(context));
  const frames: Frame[] = [];
  if (mentions.length > FRAMES_TRIED)
    leftOut(count(mentions.length - FRAMES_TRIED, "outer frame"), "too many to look up", "Read with fs_read");
  for (const mention of mentions.slice(0, FRAMES_TRIED)) {
    const { line } = mention;
    const named = unlessRefused(() => whitelist.locate(mention.path));
    const exact = named && unlessRefused(() => statsOf(whitelist, named))?.isFile() ? named : undefined;
    const file = exact ?? byEndOfPath(mention, await projectFiles());
    if (frames.some((seen) => seen.file.path === file?.path && Math.abs(seen.line - line) < LINES_AROUND))
      continue;
    if (!file || !(await hasLine(whitelist, file, line)))
      leftOut(
        `${exactName(mention.path)}:${line}`,
        "not in a file that can be shown",
        "Look for it with fs_search",
      );
    else if (frames.length === FRAMES_SHOWN)
      leftOut(`${file.name}:${line}`, "further from the error", "Read with fs_read");
    else frames.push({ file, line, isGuess: !exact });
  }
  return frames;
}

/** Innermost first. Python prints that one last. */
function mentionsIn(trace: string): Mention[] {
  const mentions = [...trace.matchAll(LINE_NUMBER)].map(({ index, 0: ending, 1: line }) => {
    const before = trace.slice(Math.max(0, index - MAX_PATH), index);
    const ownLine = before.slice(before.lastIndexOf("\n") + 1).replaceAll("\\", "/");
    const text = ownLine.includes("file://") ? percentDecoded(ownLine) : ownLine;
    const isPython = ending.startsWith('"');
    const start = isPython ? /"([^"]*)$/ : /(?:^|[\s"'(<[])((?:file:\/\/|[A-Za-z]:)?\/.*|[^\s"'(<[]*)$/;
    return {
      text,
      path: start.exec(text)?.[1]?.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, "") ?? text,
      line: Number(line),
      isPython,
    };
  });
  return [
    ...mentions.filter(({ isPython }) => isPython).reverse(),
    ...mentions.filter(({ isPython }) => !isPython),
  ];
}

type ProjectFile = { relative: string; locate(): NamedPath | undefined };

async function filesByRoot(context: Context): Promise<ProjectFile[]> {
  const { whitelist, signal } = context;
  const files: ProjectFile[] = [];
  for (const top of startingPoints(context, undefined)) {
    for (const relative of (await whitelist.walk(top, { signal, checkFiles: false })).files)
      files.push({
        relative,
        locate: () => unlessRefused(() => whitelist.locate(`${top.path}/${relative}`)),
      });
  }
  return files;
}

/** The file with the longest path that the mention ends in, else the one file whose path ends in the mention. */
function byEndOfPath({ text, path }: Mention, files: readonly ProjectFile[]): NamedPath | undefined {
  const ending = basename(path).split(" ").at(-1) as string;
  const alike = files.filter(({ relative }) => relative.endsWith(ending));
  const [longest] = alike
    .filter(
      ({ relative }) =>
        text.endsWith(relative) && /^$|[\s/"'(<[]/.test(text.charAt(text.length - relative.length - 1)),
    )
    .sort((a, b) => b.relative.length - a.relative.length);
  const deeper = alike.filter(({ relative }) => relative.endsWith(`/${path.replace(/^\.\//, "")}`));
  return (longest ?? (deeper.length === 1 ? deeper[0] : undefined))?.locate();
}

async function hasLine(whitelist: Whitelist, file: NamedPath, line: number): Promise<boolean> {
  const opened = unlessRefused(() => whitelist.open(file));
  if (!opened) return false;
  try {
    return (await new TextFile(opened, whitelist.masker).seek(line))[1] < opened.stats.size;
  } finally {
    closeSync(opened.fd);
  }
}
