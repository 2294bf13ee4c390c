// ripgrep's first pass over a tree. It reads real bytes, credentials included, so what it finds only decides which
// files are opened next. No reply may name or count a file just because it matched here.
import { join } from "node:path";
import type { NamedPath } from "@ferrule/core/files";
import { ripgrep } from "@ferrule/core/internal/files";
import { encodingNamed } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";

export interface TextPattern {
  pattern: string;
  literal?: boolean | undefined;
  ignore_case?: boolean | undefined;
  /** For files without a byte order mark. */
  encoding?: string | undefined;
}

export interface Tree {
  top: NamedPath;
  all: boolean | undefined;
  /** Relative paths that ripgrep must not open. */
  refused: readonly string[];
  /** The name of the one file to look at. */
  only?: string;
}

// Windows takes a command line of 32,767 characters, and a pattern may use 10,000.
const MAX_EXCLUSION_LENGTH = process.platform === "win32" ? 16_000 : 100_000;
const NOT_ASCII = /[\u0080-\uffff]|\\[pPuU]|\\x(?:\{|[89a-fA-F])/;
const UTF8_LINE = String.raw`(?-u)^(?:[\x00-\x09\x0b-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})*$`;

export function patternFlags({ pattern, literal, ignore_case }: TextPattern): string[] {
  return [
    "--crlf",
    ...(literal ? ["--fixed-strings"] : []),
    ...(ignore_case ? ["--ignore-case"] : []),
    "--regexp",
    pattern,
  ];
}

/** Says for each text file whether it may match. Files that are binary or unreadable get no answer. */
export async function prefilter(
  context: Context,
  tree: Tree,
  query: TextPattern,
): Promise<Map<string, boolean>> {
  const encoding = query.encoding ? [`--encoding=${encodingNamed(query.encoding)}`] : [];
  return matchesByFile(context, tree, [...encoding, ...patternFlags(query)]);
}

/** The files in which the pattern could miss text, because their encoding is not known. */
export async function filesOfUnknownEncoding(
  context: Context,
  tree: Tree,
  query: TextPattern,
): Promise<Set<string>> {
  if (query.encoding || !NOT_ASCII.test(query.pattern)) return new Set();
  const found = await matchesByFile(context, tree, ["--invert-match", "--regexp", UTF8_LINE]);
  return new Set([...found].filter(([, matches]) => matches).map(([path]) => path));
}

async function matchesByFile(
  context: Context,
  tree: Tree,
  flags: readonly string[],
): Promise<Map<string, boolean>> {
  const found = new Map<string, boolean>();
  const excluded = exclusions(context, tree);
  // With too many to exclude, every file takes the slower way through the checked open.
  if (excluded.join(" ").length > MAX_EXCLUSION_LENGTH) return found;
  const args = ["--count", "--include-zero", "--max-count=1", ...excluded, ...flags];
  if (tree.only) args.push("--with-filename", `./${tree.only}`);
  const options = { all: tree.all, signal: context.signal, separator: /\0(\d+)\r?\n/ };
  for await (const records of ripgrep(tree.top.path, args, options))
    for (let at = 0; at < records.length; at += 2) found.set(records[at] as string, records[at + 1] !== "0");
  return found;
}

/** One glob for each refused file, or for the outermost refused folder that holds it. */
function exclusions({ whitelist }: Context, { top, refused }: Tree): string[] {
  const paths: string[] = [];
  for (const file of refused) {
    if (file.startsWith(`${paths.at(-1)}/`)) continue;
    let cut = file.indexOf("/");
    while (cut >= 0 && whitelist.permits(join(top.path, file.slice(0, cut))))
      cut = file.indexOf("/", cut + 1);
    paths.push(cut < 0 ? file : file.slice(0, cut));
  }
  return paths.map((path) => `--glob=!/${path.replace(/[\\*?[\]{} ]/g, "\\$&")}`);
}
