import { closeSync } from "node:fs";
import { basename, extname } from "node:path";
import { pathToFileURL } from "node:url";
import { embed, oneLine, quoteVerbatim, under, z } from "@ferrule/core";
import type { Place, Whitelist } from "@ferrule/core/files";
import { completePath } from "./completion.ts";
import { type Context, prompt } from "./define.ts";
import { filesInScope } from "./find/nominate.ts";
import { contents } from "./read/contents.ts";
import { TextFile } from "./read/text-file.ts";
import { unlessRefused } from "./support/attempt.ts";

const FRAMES_SHOWN = 5;
const FRAMES_TRIED = 100;
const LINES_AROUND = 10;
const EXAMPLE_LINES = 80;
// `src/a.ts:12`, `a.ts(12,5)` and Python's `File "a.py", line 12`.
const FRAME =
  /File "([^"\n]{1,500})", line (\d{1,9})|(?<![^\s"'(<[])([^\s"'()<>[]{1,500}?\.\w{1,10})[:(](\d{1,9})/g;
const IS_TEST = /(?:^|[\\/._-])(?:tests?|specs?|__tests__)[\\/._-]|Tests?\.\w+$/;

const path = (typed: string, { whitelist }: Context) => completePath(whitelist, typed);
const embedFile = (place: Place) => embed(pathToFileURL(place.path).href);

export const explainErrorPrompt = prompt({
  name: "explain_error",
  description: "Explain an error, with the code that its stack trace points to.",
  input: {
    error: z.string().max(100_000).describe("The error message or stack trace"),
    path: z.string().optional().describe("A file to include whole"),
  },
  complete: { path },
  run: async (args, context) => [
    "Explain the error below: its cause first, then the smallest fix. If the code shown is not enough, find more " +
      `with fs_search and fs_read. Change nothing yet.\n\n${quoteVerbatim(args.error)}`,
    ...(await framesOf(context.whitelist, args.error)).map(({ place, line }) => {
      const range = { first: Math.max(1, line - LINES_AROUND), last: line + LINES_AROUND };
      return under(`== ${place.name}, around line ${line}`, contents(context, place, { range }));
    }),
    ...(args.path ? [embedFile(context.whitelist.locate(args.path))] : []),
  ],
});

/** The places in a trace that can be shown: the project's own, and still that long. */
async function framesOf(whitelist: Whitelist, trace: string) {
  const frames: { place: Place; line: number }[] = [];
  for (const match of [...trace.matchAll(FRAME)].slice(0, FRAMES_TRIED)) {
    const [typed, line] = [(match[1] ?? match[3]) as string, Number(match[2] ?? match[4])];
    const place = unlessRefused(() => whitelist.locate(typed));
    if (!place || /node_modules|site-packages/.test(place.name)) continue;
    if (frames.some((seen) => seen.place.path === place.path && Math.abs(seen.line - line) < LINES_AROUND))
      continue;
    if ((await hasLine(whitelist, place, line)) && frames.push({ place, line }) === FRAMES_SHOWN) break;
  }
  return frames;
}

async function hasLine(whitelist: Whitelist, place: Place, line: number): Promise<boolean> {
  const opened = unlessRefused(() => whitelist.open(place));
  if (!opened) return false;
  try {
    return opened.stats.isFile() && (await new TextFile(opened).seek(line))[1] < opened.stats.size;
  } finally {
    closeSync(opened.fd);
  }
}

export const generateTestPrompt = prompt({
  name: "generate_test",
  description: "Write tests for a file, in the style of the project's nearest test.",
  input: {
    path: z.string().describe("The file to test"),
    framework: z.string().max(100).optional().describe("By default, the one that the project uses"),
  },
  complete: { path },
  async run(args, context) {
    const place = context.whitelist.locate(args.path);
    const example = await nearestTest(context, place);
    const framework = args.framework ? oneLine(args.framework) : "the project's own test framework";
    return [
      `Write tests for ${place.name} with ${framework}. Cover what it promises, its edge cases and its failures, ` +
        "and assert exact values. Save them where this project keeps its tests, with fs_write or fs_edit.",
      embedFile(place),
      ...(example
        ? [
            under(
              `== ${example.name}, for its style`,
              contents(context, example, { range: { first: 1, last: EXAMPLE_LINES } }),
            ),
          ]
        : []),
    ];
  },
});

/** The file's own test if it has one, else the test whose path starts most like its own. */
async function nearestTest(context: Context, place: Place): Promise<Place | undefined> {
  const { whitelist } = context;
  const extension = extname(place.path);
  const stem = basename(place.path, extension);
  const closeness = (other: string) => {
    let shared = 0;
    while (shared < other.length && other[shared] === place.path[shared]) shared++;
    return shared + (basename(other).includes(stem) ? place.path.length : 0);
  };
  const [nearest] = (await filesInScope(context, {}, ["--files"]))
    .filter(
      (other) =>
        other !== place.path && extname(other) === extension && IS_TEST.test(whitelist.nameOf(other)),
    )
    .sort((a, b) => closeness(b) - closeness(a));
  return nearest ? whitelist.placeOf(nearest) : undefined;
}
