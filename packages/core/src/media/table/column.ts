import { clip, count } from "../../text/format.ts";
import { readDate } from "./dates.ts";
import { readNumber, unitOf } from "./numbers.ts";

export type Value = string | number | bigint | null;
type Reader = (text: string) => Value | undefined;

export interface TypedColumn {
  type: "int" | "real" | "date" | "text" | "mixed";
  values: Value[];
  notes: string[];
}

const MISSING = /^(?:#?n\/?a|nan|null|none|[-–—?]|#[A-Z/0]+[!?])$/i;
const shown = (value: Value | undefined) => `"${clip(String(value), 30)}"`;

/** Reads the cells one way. Gives up once most have failed, or more than `allowed`. */
function attempt(cells: readonly Value[], read: Reader, allowed: number) {
  const failed: string[] = [];
  const missing: string[] = [];
  const values: Value[] = [];
  for (const cell of cells) {
    const value = typeof cell === "string" ? read(cell) : cell;
    const isMissing = value === undefined && MISSING.test(cell as string);
    if (value === undefined) (isMissing ? missing : failed).push(cell as string);
    if (failed.length > allowed) return undefined;
    values.push(isMissing ? null : (value ?? cell));
  }
  return { values, failed, missing };
}

/** Reads the cells both ways, and keeps the better. `differs` is a cell that fits both, with other values. */
function either(cells: readonly Value[], usual: Reader, other: Reader, mayDiffer: RegExp) {
  const filled = cells.filter((cell) => cell !== null).length;
  const first = attempt(cells, usual, filled / 2);
  const isSettled =
    first?.failed.length === 0 && !cells.some((cell) => typeof cell === "string" && mayDiffer.test(cell));
  const second = isSettled ? undefined : attempt(cells, other, first?.failed.length ?? filled / 2);
  const isTie = first && second?.failed.length === first.failed.length;
  const best = isTie ? first : (second ?? first);
  if (!best || best.failed.length + best.missing.length === filled) return undefined;
  const differs = isTie ? first.values.findIndex((value, index) => value !== second.values[index]) : -1;
  const notes = best.missing.length > 0 ? [`${shown(best.missing[0])} is read as NULL`] : [];
  return { ...best, differs, notes };
}

/** Works out what a column holds from all its cells. `decimalComma` settles only what they leave open. */
export function typeColumn(cells: Value[], decimalComma: boolean): TypedColumn {
  const text = (...notes: string[]): TypedColumn => ({ type: "text", values: cells, notes });
  const texts = cells.filter((cell) => typeof cell === "string");
  if (texts.some((cell) => /^0\d+$/.test(cell))) return text();
  const numbers = either(
    cells,
    (cell) => readNumber(cell, decimalComma),
    (cell) => readNumber(cell, !decimalComma),
    decimalComma ? /^[^,]*\.\d{3}\D*$|^[^.]*,\d{3}\D*$/ : /^[^.]*,\d{3}\D*$/,
  );
  if (numbers) {
    const { values, failed, differs, notes } = numbers;
    const units = [...new Set(texts.map(unitOf))].filter(Boolean);
    if (units.length > 1) return text(`kept as text, since it mixes ${units.join(" and ")}`);
    if (units[0]) notes.push(`in ${units[0]}`);
    if (differs >= 0) notes.push(`${shown(cells[differs])} is ambiguous, and is read as ${values[differs]}`);
    if (failed[0]) notes.push(`numbers, but for ${count(failed.length, "text")} such as ${shown(failed[0])}`);
    const isWhole = values.every((value) => typeof value !== "number" || Number.isSafeInteger(value));
    return { type: failed[0] ? "mixed" : isWhole ? "int" : "real", values, notes };
  }
  const dates = either(
    cells,
    (cell) => readDate(cell, true),
    (cell) => readDate(cell, false),
    /^\d\d?[/ -]\d/,
  );
  if (!dates) return text();
  const { values, failed, differs, notes } = dates;
  if (differs >= 0)
    return text(`kept as text, since ${shown(cells[differs])} may have the day or the month first`);
  if (failed[0]) notes.push(`dates, but for ${count(failed.length, "text")} such as ${shown(failed[0])}`);
  return { type: "date", values, notes };
}
