import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import { decodeText } from "../media/text.ts";
import { clip, count } from "../text/format.ts";
import { type Hunk, hunksOf } from "./hunks.ts";

export interface ShortDiff {
  added: number;
  removed: number;
  /** How many of those lines `text` shows. */
  shown: number;
  /** Changed lines alone, as `-12<tab>old` and `+12<tab>new`, numbered in the old and the new file. */
  text: string;
}

export interface DiffOptions {
  /** Changed lines to show. The rest are counted. */
  maxLines?: number;
  /** Characters to show of a line. */
  lineWidth?: number;
  /** Shows only the changes at these lines of the old file, and does not count the rest in `text`. */
  atLines?: readonly number[] | undefined;
  /** Shows only the first and the last of many removed or added lines in a row, for a reader who wrote them. */
  foldsRuns?: boolean;
  /** Shows no old line, for a change from which the reader can tell them. They count as shown. */
  newOnly?: boolean | undefined;
  encoding?: string | undefined;
}

const LEAD_IN = 40;
const LONGEST_WHOLE_RUN = 5;

/** Shows what changed between two versions of a text file, in few tokens. */
export function shortDiff(before: Uint8Array, after: Uint8Array, options: DiffOptions = {}): ShortDiff {
  const { maxLines = 20, lineWidth = 160, atLines, foldsRuns, newOnly, encoding } = options;
  const rows: string[] = [];
  const totals = { added: 0, removed: 0 };
  const show = (line: string, other = "") => excerpt(fromBytes(line), fromBytes(other), lineWidth);
  const indexesOf = ({ length }: readonly string[]) =>
    foldsRuns && length > LONGEST_WHOLE_RUN
      ? [0, length - 1]
      : Array.from({ length: Math.min(length, maxLines) }, (_, index) => index);
  for (const hunk of hunksOf(asUtf8(before, encoding), asUtf8(after, encoding))) {
    totals.removed += hunk.removed.length;
    totals.added += hunk.added.length;
    for (const { oldLine, newLine, removed, added } of atLines ? partsAt(hunk, atLines) : [hunk]) {
      const room = maxLines - rows.length;
      const fresh = indexesOf(added);
      // The new text is what the reader must check, so it gets at least half of the room.
      const old = indexesOf(removed).slice(0, Math.max(room - fresh.length, Math.floor(room / 2)));
      for (const index of old)
        rows.push(`-${oldLine + index}\t${show(removed[index] as string, added[index])}`);
      for (const index of fresh.slice(0, room - old.length))
        rows.push(`+${newLine + index}\t${show(added[index] as string, removed[index])}`);
    }
  }
  const shown = rows.length;
  const hidden = totals.added + totals.removed - shown;
  if (hidden > 0 && shown > 0 && !atLines) rows.push(`(${count(hidden, "more changed line")})`);
  return { ...totals, shown, text: rows.filter((row) => !newOnly || !row.startsWith("-")).join("\n") };
}

function asUtf8(bytes: Uint8Array, encoding: string | undefined): Buffer {
  const marked = getBOMEncoding(bytes);
  if (marked ? marked !== "utf-8" : encoding) return Buffer.from(decodeText(bytes, encoding).text);
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).subarray(marked ? 3 : 0);
}

function fromBytes(line: string): string {
  return Buffer.from(line, "latin1").toString();
}

/** The parts of a hunk that hold some of these old lines. */
function partsAt(hunk: Hunk, lines: readonly number[]): Hunk[] {
  const { oldLine, newLine, removed, added } = hunk;
  if (removed.length === 0)
    return lines.some((line) => line === oldLine || line === oldLine - 1) ? [hunk] : [];
  const indexes = lines.map((line) => line - oldLine).filter((index) => index >= 0 && index < removed.length);
  if (removed.length !== added.length) return indexes.length > 0 ? [hunk] : [];
  return indexes.map((index) => ({
    oldLine: oldLine + index,
    newLine: newLine + index,
    removed: removed.slice(index, index + 1),
    added: added.slice(index, index + 1),
  }));
}

/** A line, or for a long one the part where it starts to differ from its counterpart. */
function excerpt(line: string, counterpart: string, width: number): string {
  const bare = (text: string) => text.replace(/\r?\n$|\r$/, "");
  const text = bare(line);
  const ending =
    counterpart && text === bare(counterpart)
      ? ` [line end: ${JSON.stringify(line.slice(text.length))}]`
      : "";
  let same = 0;
  while (same < text.length && text[same] === counterpart[same]) same++;
  if (text.length <= width || same < width - LEAD_IN) return clip(text, width) + ending;
  return `…${clip(text.slice(same - LEAD_IN).replace(/^[\udc00-\udfff]/, ""), width)}${ending}`;
}
