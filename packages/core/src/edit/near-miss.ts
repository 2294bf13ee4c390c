import { clip } from "../text/format.ts";
import { splitLines } from "../text/lines.ts";

const SHORTEST_CLUE = 8;
const LINES_SHOWN = 12;
const LINE_WIDTH = 200;

/** Drops what people and models copy wrongly: spacing, letter case, the form of accents and of quotes. */
function loosely(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]+/gu, "")
    .replace(/['‘’“”]/g, '"');
}

/** The numbered lines of a text that come closest to `wanted`, and how they differ. */
export function nearMiss(text: string, wanted: string): { reason: string; lines: string } | undefined {
  const lines = splitLines(text);
  const loose = lines.map(loosely);
  const haystack = loose.join("");
  const lineAt = (offset: number) => {
    let passed = 0;
    return loose.findIndex(({ length }) => {
      passed += length;
      return passed > offset;
    });
  };
  const show = (reason: string, first: number, last: number) => {
    const start = Math.max(0, first);
    const shown = lines.slice(start, Math.min(last + 1, start + LINES_SHOWN));
    return {
      reason,
      lines: shown.map((line, index) => `${start + index + 1}\t${clip(line, LINE_WIDTH)}`).join("\n"),
    };
  };

  const needle = loosely(wanted);
  for (const candidate of [needle, loosely(wanted.replace(/^\d+\t/gm, ""))]) {
    const at = candidate ? haystack.indexOf(candidate) : -1;
    if (at < 0) continue;
    const [first, last] = [lineAt(at), lineAt(at + candidate.length - 1)];
    const found = lines.slice(first, last + 1).join("\n");
    return show(candidate === needle ? difference(found, wanted) : "leave out the line numbers", first, last);
  }

  const head = longest(needle.length, (length) => haystack.includes(needle.slice(0, length)));
  const tail = longest(needle.length, (length) => haystack.includes(needle.slice(-length)));
  if (Math.max(head, tail) < SHORTEST_CLUE) return undefined;
  // The place where the match breaks off is the one worth showing.
  const line = lineAt(
    head >= tail ? haystack.indexOf(needle.slice(0, head)) + head - 1 : haystack.indexOf(needle.slice(-tail)),
  );
  return show("the closest text is below", line - 2, line + 2);
}

function difference(found: string, wanted: string): string {
  if (found.includes("\t") && !wanted.includes("\t")) return "the file has tabs where old has spaces";
  if (wanted.includes("\t") && !found.includes("\t")) return "the file has spaces where old has tabs";
  return "the text below differs only in spacing, letter case, quotes or the form of accents";
}

/** The greatest length up to `most` for which `holds`, which holds for all shorter ones too. */
function longest(most: number, holds: (length: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (holds(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
