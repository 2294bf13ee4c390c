import { parts } from "../paging/combine.ts";
import { page } from "../paging/lists.ts";
import type { Awaitable, Page, View } from "../paging/page.ts";
import { byteSize, count } from "../text/format.ts";
import { exactName } from "../text/quote.ts";
import { estimateTokens } from "../text/tokens.ts";
import { isCode, type Language, languageOf } from "./languages.ts";
import { nameHash, scanNames } from "./name-scan.ts";
import { shortSignature } from "./pages.ts";
import { MAX_CODE_LENGTH } from "./parser.ts";
import { rankFiles, type ScannedFile } from "./rank.ts";
import { type CodeSymbol, parseCode } from "./symbols.ts";

type ReadFile = (path: string) => Awaitable<string | undefined>;

const MAP_TOKENS = 1400;
const MAX_FILES = 20_000;
const MAX_TOTAL_LENGTH = 200 * 1024 * 1024;
const FILES_PARSED = 30;
const LENGTH_PARSED = 700_000;
const READ_AHEAD = 16;
const SIDE_CODE =
  /(?:^|\/)(?:tests?|__tests__|spec|testdata|fixtures|examples?|bench(?:es|marks?)?|vendor|_vendor|third_party)\/|(?:^|\/)test_|[._](?:test|spec|min)\.\w+$/;

async function scanFiles(paths: readonly string[], read: ReadFile, view: View): Promise<ScannedFile[]> {
  const files: ScannedFile[] = [];
  let length = 0;
  let next = 0;
  let lastBreak = performance.now();
  for (; next < Math.min(paths.length, MAX_FILES) && length < MAX_TOTAL_LENGTH; next += READ_AHEAD) {
    const batch = paths.slice(next, next + READ_AHEAD);
    const texts = await Promise.all(batch.map((path) => read(path)));
    for (const [index, path] of batch.entries()) {
      const text = texts[index];
      if (text === undefined || text.length > MAX_CODE_LENGTH) {
        view.leftOut(exactName(path), "too large or not readable as code", "Search or read it as text");
        continue;
      }
      length += text.length;
      const isMinified = text.length > 5000 && !text.slice(1000, 4000).includes("\n");
      const weight = isMinified || SIDE_CODE.test(path) ? 0.1 : 1;
      const language = languageOf(path) as Language;
      files.push({ path, language, weight, ...scanNames(text, language) });
    }
    if (performance.now() - lastBreak < 20) continue;
    await new Promise(setImmediate);
    view.signal.throwIfAborted();
    lastBreak = performance.now();
  }
  if (next < paths.length) {
    const why = `past the ${count(MAX_FILES, "file")} or ${byteSize(MAX_TOTAL_LENGTH)} that a map reads`;
    view.leftOut(count(paths.length - next, "source file"), why, "Map one folder at a time");
  }
  return files;
}

function isMapped({ kind, local, name, signature, parent }: CodeSymbol): boolean {
  const isPrivate = /^#|^_(?!_)|^__\w+__$/.test(name) || /^private |= require\(/.test(signature);
  const isConstructor = name === "constructor" || name === parent?.name;
  return !local && !isPrivate && !isConstructor && !/^(?:field|impl|module)$/.test(kind);
}

interface MapRow {
  path: string;
  symbol: CodeSymbol;
}

const rowText = ({ symbol }: MapRow) => {
  const owner = symbol.parent && symbol.parent.kind !== "module" ? `${symbol.parent.name}: ` : "";
  return `${symbol.line}\t${owner}${shortSignature(symbol, 90).replace(/^(?:(?:export|declare|public|pub|extern) )+/, "")}`;
};

/** Orders one file's symbols by how many of the files that use it name them. */
function byUse(symbols: readonly CodeSymbol[], users: readonly ScannedFile[]) {
  const uses = new Map(symbols.map(({ name }) => [nameHash(name), 0]));
  for (const { used, weight } of users) {
    for (const name of used) {
      const sum = uses.get(name);
      if (sum !== undefined) uses.set(name, sum + weight);
    }
  }
  const usesOf = (symbol: CodeSymbol): number => {
    const own = (uses.get(nameHash(symbol.name)) ?? 0) + 0.02;
    // A member's name is often that of some other thing, so it counts for less, and never for more than its owner.
    const { parent, kind } = symbol;
    if (parent && parent.kind !== "module") return Math.min(own, usesOf(parent)) * 0.4;
    return kind === "method" || kind === "variable" ? own * 0.4 : own;
  };
  return symbols.map((symbol) => ({ symbol, uses: usesOf(symbol) })).sort((a, b) => b.uses - a.uses);
}

/** Parses the top files, and gives their symbols with the most used first. */
async function rankSymbols(files: readonly ScannedFile[], read: ReadFile, view: View) {
  const rows: (MapRow & { order: number; score: number })[] = [];
  let length = 0;
  const top = rankFiles(files, FILES_PARSED);
  // Tests and examples would only fill up the map of a small project.
  const main = top.filter(({ path }) => !SIDE_CODE.test(path));
  for (const [order, { path, rank, users }] of (main.length > 0 ? main : top).entries()) {
    if (length > LENGTH_PARSED) break;
    view.signal.throwIfAborted();
    const text = (await read(path)) ?? "";
    length += text.length;
    const { symbols, unparsed } = await parseCode(path, text);
    if (unparsed) view.leftOut(exactName(path), unparsed, "Search or read it as text");
    const distinct = new Map(symbols.filter(isMapped).map((symbol) => [symbol.qualifiedName, symbol]));
    // Each further symbol of a file counts for less, so that one large file does not fill the map.
    for (const [place, { symbol, uses }] of byUse([...distinct.values()], users).entries())
      rows.push({ path, order, symbol, score: (rank * uses) / (place + 1) ** 2 });
  }
  return rows.sort((a, b) => b.score - a.score);
}

/**
 * Pages the files and symbols that the rest of the code uses most, in about 1,500 tokens.
 * `read` gives a file's text, or nothing if it cannot be read.
 */
export function repositoryMap(paths: readonly string[], read: ReadFile): Page {
  return parts(async (view) => {
    const source = paths.filter(isCode).sort();
    const isSide = (path: string) => SIDE_CODE.test(path);
    const files = await scanFiles(
      [...source.filter((path) => !isSide(path)), ...source.filter(isSide)],
      read,
      view,
    );
    const candidates = await rankSymbols(files, read, view);
    const rows: typeof candidates = [];
    const shown = new Set<string>();
    let tokens = 0;
    for (const row of candidates) {
      tokens += estimateTokens(`${shown.has(row.path) ? "" : `${row.path}\n`}${rowText(row)}\n`);
      if (tokens > MAP_TOKENS) break;
      rows.push(row);
      shown.add(row.path);
    }
    const lessUsed =
      files.length > shown.size ? ` and ${count(files.length - shown.size, "source file")}` : "";
    if (rows.length > 0 && (lessUsed || rows.length < candidates.length))
      view.leftOut(
        `other symbols${lessUsed}`,
        "which are used less",
        "Map a folder, or ask for a file's outline",
      );
    if (paths.length > source.length)
      view.leftOut(
        count(paths.length - source.length, "file"),
        "not in a language that is parsed",
        "List the folder to see them",
      );
    rows.sort((a, b) => a.order - b.order || a.symbol.line - b.symbol.line);
    const empty = `No symbols in ${count(files.length, "source file")}.`;
    return page(rows, rowText, { noun: "symbol", heading: ({ path }) => exactName(path), empty });
  });
}
