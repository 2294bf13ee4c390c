import { hash } from "node:crypto";
import { extname } from "node:path";
import { oneLine } from "@ferrule/core";
import { type CodeSymbol, isCode, parseCode } from "@ferrule/core/code";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { splitLines } from "@ferrule/core/text";
import { LRUCache } from "lru-cache";
import type { Context } from "../define.ts";
import { readSource } from "../text/source.ts";
import { unlessUnreadable } from "./entries.ts";
import { heldHits, inGroups } from "./held-hits.ts";
import { type Hit, type HitOptions, hits } from "./hits.ts";
import { expressionOf, matchLines, type TextPattern, withoutAnchors } from "./pattern.ts";

const KEYWORDS = /^(?:[a-z]+ )+(?=\S)/;
const QUALIFIED = /^([\w$]+(?:(?:\\?\.|::)[\w$]+)*)(?:\\?\.|::|#)#?([\w$]+)$/;
/** Prose and data define no symbols. */
const NOT_CODE = /\.(?:mdx?|rst|txt|json|jsonl|ya?ml|toml|lock|map|csv|tsv|log|svg|snap)$|(?:^|[\\/])[A-Z]+$/;
/** In these languages `a.b(` is always a call, unlike Ruby's `def self.b(`. */
const DOT_ONLY_CALLS = /\.(?:[cm]?[jt]sx?|pyi?|go|rs|java)$/;

/** By a file's content, the names that it defines, so that a later search parses only files that have its name. */
const known = new LRUCache<string, { names: string; isUnclear: boolean }>({
  maxSize: 16_000_000,
  sizeCalculation: ({ names }) => names.length + 200,
});

/** Gives the pattern for a name alone, from one such as `name`, `^name$`, `def name` or `Class.name`. */
export function namePattern(query: TextPattern): TextPattern & { owner?: string } {
  const pattern = query.pattern.replace(KEYWORDS, "");
  const [, owner, name] = QUALIFIED.exec(pattern.replace(/(?<=\w)\$$/, "")) ?? [];
  if (owner && name)
    return { pattern: name, literal: true, owner: owner.replaceAll("\\", "").replaceAll("::", ".") };
  // In `$scope` the sign is part of the name.
  if (query.literal || /^\$[\w$]*$/.test(pattern)) return { pattern, literal: true };
  return { pattern: withoutAnchors(pattern) };
}

export function asWholeWord<Query extends TextPattern>(query: Query): Query {
  return { ...query, literal: false, pattern: `(?:^|(?-u:\\W))(?:${expressionOf(query)})(?:(?-u:\\W)|$)` };
}

/** Tests whether a file may define a plain name. Parsing takes a hundred times as long. */
function mayDefine({ pattern, ignore_case }: TextPattern): (path: string, text: string) => boolean {
  if (!/^\w+$/.test(pattern)) return () => true;
  const flags = ignore_case ? "iu" : "";
  const word = new RegExp(`\\b${pattern}\\b`, flags);
  const notCalledOnObject = new RegExp(`\\b${pattern}\\b(?!(?<=\\.${pattern})\\()`, flags);
  return (path, text) => (DOT_ONLY_CALLS.test(path) ? notCalledOnObject : word).test(text);
}

/** Finds the symbols whose whole name matches. Each stands under its full name and its lines. */
export async function* definitionHits(
  context: Context,
  paths: Iterable<string>,
  options: HitOptions,
  owner: string | undefined,
): AsyncGenerator<Hit> {
  const { whitelist, signal } = context;
  const { query } = options;
  const unparsed: string[] = [];
  const fold = (name: string) => (query.ignore_case ? name.toLowerCase() : name);
  const isWanted = ({ kind, name, qualifiedName }: CodeSymbol) =>
    kind !== "impl" && (!owner || fold(`.${qualifiedName}`).endsWith(fold(`.${owner}.${name}`)));
  const isWorthParsing = mayDefine(query);

  const read = async (path: string, isFirst: boolean) => {
    await yieldToEventLoop(signal);
    const place = whitelist.placeOf(path);
    const source =
      isCode(path) && unlessUnreadable(context, place, () => readSource(whitelist, place, query.encoding));
    if (!source || source.text === undefined) {
      if (!NOT_CODE.test(path)) unparsed.push(path);
      return undefined;
    }
    const { text, stats } = source;
    if (!isWorthParsing(path, text)) return undefined;
    const key = hash("sha256", text) + extname(path);
    const before = known.get(key);
    if (before && !isWorthParsing(path, before.names)) {
      if (before.isUnclear) unparsed.push(path);
      return undefined;
    }
    const code = await parseCode(path, text);
    const isUnclear = !!code.unparsed || code.unclearLines.length > 0;
    if (isUnclear) unparsed.push(path);
    // The line end makes a new string even of one name, which would otherwise keep the whole text alive.
    known.set(key, { names: [...new Set(code.symbols.map(({ name }) => name)), ""].join("\n"), isUnclear });
    const firstLine = isFirst ? options.firstLine : 1;
    return {
      file: { ...place, stats },
      text,
      length: text.length,
      symbols: code.symbols.filter(isWanted),
      firstLine,
    };
  };

  const wholeName = { ...query, literal: false, pattern: `^[#$]?(?:${expressionOf(query)})$` };
  for await (const group of inGroups(paths, read)) {
    // The first pass saw real bytes, so a file is named only if its masked text holds the name.
    const wholeWord = { ...wholeName, pattern: `(?:^|\\W)(?:${expressionOf(query)})(?:\\W|$)` };
    for await (const { file } of hits(context, unparsed.splice(0), {
      query: wholeWord,
      firstOnly: () => true,
      firstLine: 1,
    }))
      context.leftOut(file.name, "with that name in code that is not parsed", "Search without definitions");
    const names = group.flatMap(({ symbols }) => symbols.map(({ name }) => name));
    const matching = await matchLines(names, wholeName, signal);
    let at = 0;
    for (const { file, text, symbols, firstLine } of group) {
      const found = new Map(
        symbols.filter(() => matching.has(at++)).map((symbol) => [symbol.line - 1, symbol]),
      );
      if (found.size === 0) continue;
      const lines = splitLines(text);
      const matches = new Map(
        [...found].map(([index, { name }]) => [index, Buffer.from(lines[index] ?? "").indexOf(name)]),
      );
      const headingsAt = (_: number, match: number) => [headingOf(found.get(match) as CodeSymbol)];
      yield* heldHits({ file, lines, matches, headingsAt }, { ...options, firstLine });
    }
  }
}

function headingOf({ qualifiedName, firstLine, lastLine }: CodeSymbol): string {
  return `#${oneLine(qualifiedName)}${lastLine > firstLine ? ` ${firstLine}-${lastLine}` : ""}`;
}
