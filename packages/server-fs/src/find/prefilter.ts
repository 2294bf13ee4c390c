// ripgrep's first pass over a tree. It reads real bytes, credentials included, so what it finds only decides which
// files are opened next. No reply may name or count a file just because it matched here.
import { join } from "node:path";
import { escapeRegExp } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { CREDENTIAL_START, ripgrep, runRipgrep } from "@ferrule/core/internal/files";
import { encodingNamed } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { LOOSE_LINE_END, patternFlags, type TextPattern } from "./pattern.ts";

export interface Tree {
  top: NamedPath;
  all: boolean | undefined;
  /** Relative paths that ripgrep must not open. */
  refused: readonly string[];
  /** The name of the one file to look at. */
  only?: string;
  /** The only files that need an answer, if not all do. */
  wanted?: readonly string[] | undefined;
}

// Windows takes a command line of 32,767 characters, and a pattern may use 10,000.
const MAX_EXCLUSION_LENGTH = process.platform === "win32" ? 16_000 : 100_000;
const MAX_ENDINGS = 100;
const NOT_ASCII = /[\u0080-\uffff]|\\[pPuU]|\\x(?:\{|[89a-fA-F])/;
const UTF8_LINE = String.raw`(?-u)^(?:[\x00-\x09\x0b-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})*$`;

/** Says for each text file whether it may match. Files that are binary or unreadable get no answer. */
export async function prefilter(
  context: Context,
  tree: Tree,
  query: TextPattern,
): Promise<Map<string, boolean>> {
  const encoding = query.encoding ? [`--encoding=${encodingNamed(query.encoding)}`] : [];
  const { flags, input } = withCredentials(context, query);
  return matchesByFile(context, tree, [...encoding, ...flags], input);
}

/**
 * Makes ripgrep match credentials too, as a pattern may match only their masks. Otherwise a pattern such as
 * `ghp_a|masked` would tell how a token starts. They go through standard input, which other users cannot see.
 */
function withCredentials({ whitelist }: Context, query: TextPattern) {
  const flags = patternFlags(query, LOOSE_LINE_END);
  const { isOn, values } = whitelist.masker.toData();
  if (!isOn) return { flags };
  const own = values.filter((value) => !/[\r\n]/.test(value)).map(escapeRegExp);
  const input = [Buffer.from(`(?-i:${[CREDENTIAL_START, ...own].join("|")})`)];
  return { flags: [...flags, "--file=-"], input };
}

/** The offsets of the first lines of a UTF-8 file that may match. */
export async function matchOffsets(
  context: Context,
  path: string,
  query: TextPattern,
  limit: number,
): Promise<number[]> {
  const { flags, input } = withCredentials(context, query);
  const args = ["--text", "--encoding=none", "--byte-offset", "--max-columns=1", `--max-count=${limit}`];
  let output = "";
  for await (const bytes of runRipgrep([...args, ...flags, "--", path], { input, signal: context.signal }))
    output += bytes.toString("latin1");
  return Array.from(output.matchAll(/^\d+/gm), ([offset]) => Number(offset));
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
  input?: Buffer[],
): Promise<Map<string, boolean>> {
  const found = new Map<string, boolean>();
  const excluded = exclusions(context, tree);
  // With too many to exclude, every file takes the slower way through the checked open.
  if (excluded.join(" ").length > MAX_EXCLUSION_LENGTH) return found;
  const args = ["--count", "--include-zero", "--max-count=1", ...excluded, ...typeFlags(tree), ...flags];
  if (tree.only) args.push("--with-filename", `./${tree.only}`);
  const options = { all: tree.all, input, signal: context.signal, separator: /\0(\d+)\r?\n/ };
  for await (const records of ripgrep(tree.top.path, args, options))
    for (let at = 0; at < records.length; at += 2) found.set(records[at] as string, records[at + 1] !== "0");
  return found;
}

/** Keeps ripgrep to names that end as the wanted ones do. Unlike a glob, a type does not override `.gitignore`. */
function typeFlags({ wanted = [] }: Tree): string[] {
  const endings = new Set(wanted.map((path) => /\.?[\w-]{1,20}$/.exec(path.slice(-21))?.[0] ?? ""));
  if (endings.size === 0 || endings.size > MAX_ENDINGS) return [];
  return [...Array.from(endings, (ending) => `--type-add=wanted:*${ending}`), "--type=wanted"];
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
