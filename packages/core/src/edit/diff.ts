import { diffArrays } from "diff";
import { decodeText } from "../media/text.ts";
import { clip, count } from "../text/format.ts";

export interface ShortDiff {
  added: number;
  removed: number;
  /** Changed lines alone, as `-12<tab>old` and `+12<tab>new`, numbered in the old and the new file. */
  text: string;
}

export interface DiffOptions {
  /** Changed lines to show. The rest are counted. */
  maxLines?: number;
  encoding?: string | undefined;
}

const LINE_WIDTH = 160;
const LEAD_IN = 40;
const TIMEOUT_MS = 300;

/** What changed between two versions of a text file, in few tokens. */
export function shortDiff(before: Uint8Array, after: Uint8Array, options: DiffOptions = {}): ShortDiff {
  const { maxLines = 20, encoding } = options;
  // Lines keep their ends, so that a change of line end is not hidden.
  const linesOf = (bytes: Uint8Array) =>
    decodeText(bytes, encoding).text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  const rows: string[] = [];
  const totals = { added: 0, removed: 0 };
  for (const { oldLine, newLine, removed, added } of hunks(linesOf(before), linesOf(after))) {
    totals.removed += removed.length;
    totals.added += added.length;
    const room = maxLines - rows.length;
    // The new text is what the reader must check, so it gets at least half of the room.
    const old = removed.slice(0, Math.max(room - added.length, Math.floor(room / 2)));
    rows.push(
      ...old.map((line, index) => `-${oldLine + index}\t${excerpt(line, added[index])}`),
      ...added
        .slice(0, room - old.length)
        .map((line, index) => `+${newLine + index}\t${excerpt(line, removed[index])}`),
    );
  }
  const hidden = totals.added + totals.removed - rows.length;
  if (hidden > 0 && rows.length > 0) rows.push(`(${count(hidden, "more changed line")})`);
  return { ...totals, text: rows.join("\n") };
}

function hunks(before: readonly string[], after: readonly string[]) {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-tail - 1) === after.at(-tail - 1)) tail++;
  const old = before.slice(head, before.length - tail);
  const fresh = after.slice(head, after.length - tail);
  const changes = diffArrays(old, fresh, { timeout: TIMEOUT_MS });
  if (!changes) return [{ oldLine: head + 1, newLine: head + 1, removed: old, added: fresh }];

  const found: { oldLine: number; newLine: number; removed: string[]; added: string[] }[] = [];
  let [oldLine, newLine] = [head + 1, head + 1];
  let hunk: (typeof found)[number] | undefined;
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      if (!hunk) {
        hunk = { oldLine, newLine, removed: [], added: [] };
        found.push(hunk);
      }
      hunk[added ? "added" : "removed"] = value;
    } else hunk = undefined;
    if (!added) oldLine += value.length;
    if (!removed) newLine += value.length;
  }
  return found;
}

/** A line, or of a long one the part where it departs from its counterpart. */
function excerpt(line: string, counterpart = ""): string {
  const bare = (text: string) => text.replace(/\r?\n$|\r$/, "");
  const text = bare(line);
  const ending =
    counterpart && text === bare(counterpart)
      ? ` [line end: ${JSON.stringify(line.slice(text.length))}]`
      : "";
  let same = 0;
  while (same < text.length && text[same] === counterpart[same]) same++;
  if (text.length <= LINE_WIDTH || same < LINE_WIDTH - LEAD_IN) return clip(text, LINE_WIDTH) + ending;
  return `…${clip(text.slice(same - LEAD_IN).replace(/^[\udc00-\udfff]/, ""), LINE_WIDTH)}${ending}`;
}
