// Puts each hit in source code under the symbol that holds it.
import { oneLine } from "@ferrule/core";
import { type CodeSymbol, isCode, type ParsedCode, parseCode, symbolAt } from "@ferrule/core/code";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { readSource } from "../text/source.ts";
import type { Hit } from "./hits.ts";
import type { TextPattern } from "./pattern.ts";

/** Source that is parsed for one page. More would make a search noticeably slower. */
const PARSED_BYTES = 200 * 1024;
const TOP_LEVEL = "#(top)";
const FILES_KEPT = 50;
const recent = new Map<string, { text: string; code: ParsedCode }>();

export async function addSymbols(
  context: Context,
  hits: readonly Hit[],
  { encoding }: TextPattern,
): Promise<void> {
  const { whitelist, leftOut } = context;
  const byFile = new Map<Hit["file"], Hit[]>();
  for (const hit of hits)
    if (isCode(hit.file.path)) (byFile.get(hit.file) ?? byFile.set(hit.file, []).get(hit.file))?.push(hit);
  let room = PARSED_BYTES;
  for (const [file, inFile] of byFile) {
    if (file.stats.size > room) {
      leftOut("some files' #symbols", "for speed", "Narrow the search");
      continue;
    }
    room -= file.stats.size;
    const source = unlessRefused(() => readSource(whitelist, file, encoding));
    // In a file that has changed since it was matched, the lines would belong to other symbols.
    if (source?.text === undefined || source.stats.ctimeMs !== file.stats.ctimeMs) continue;
    label(inFile, await parsed(file.path, source.text));
  }
}

/** A line that defines a name shows that name itself, so it stands under the owner. */
function holderOf(code: ParsedCode, line: number): CodeSymbol | undefined {
  const symbol = symbolAt(code, line);
  return symbol?.line === line ? symbol.parent : symbol;
}

/** The shortest name by which fs_read finds just this symbol. */
function shortName({ symbols }: ParsedCode, { name, qualifiedName }: CodeSymbol): string {
  const hasNamesake = symbols.some((other) => other.name === name && other.qualifiedName !== qualifiedName);
  return hasNamesake || name === "constructor" || name === "__init__" ? qualifiedName : name;
}

/** Searches come back to the same files, so the last few stay parsed. */
async function parsed(path: string, text: string): Promise<ParsedCode> {
  const known = recent.get(path);
  const code = known?.text === text ? known.code : await parseCode(path, text);
  recent.delete(path);
  recent.set(path, { text, code });
  if (recent.size > FILES_KEPT) recent.delete(recent.keys().next().value as string);
  return code;
}

function label(hits: readonly Hit[], code: ParsedCode): void {
  let headings: string[] = [];
  for (const [index, hit] of hits.entries()) {
    // Lines of context stay with their match.
    if (hit.isMatch || hits[index - 1]?.line !== hit.line - 1) {
      const match = hits.find((later, at) => at >= index && later.isMatch);
      const symbol = match && holderOf(code, match.line);
      if (symbol) headings = [`#${oneLine(shortName(code, symbol))}`];
      else if (match && headings.length > 0) headings = [TOP_LEVEL];
    }
    hit.headings = headings;
  }
}
