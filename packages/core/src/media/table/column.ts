import { clip, count } from "../../text/format.ts";
import { readDate } from "./dates.ts";
import { readNumber, UNIT, unitOf } from "./numbers.ts";

export type Value = string | number | bigint | null;
type Reader = (text: string) => Value | undefined;

export interface TypedColumn {
  type: "int" | "real" | "date" | "text" | "mixed";
  values: Value[];
  notes: string[];
}

const MISSING = /^(?:#?n\/?a|nan|null|none|[-–—?]|#[A-Z/0]+[!?])$/i;
const UNUSUAL = new RegExp(String.raw`^0\d|^-?\d{14}|${UNIT.source}`, "u");
const shown = (value: Value | undefined) => `"${clip(String(value), 30)}"`;

/** Reads the cells one way. Gives up once more than `allowed` have failed. */
function attempt(cells: readonly Value[], read: Reader, allowed: number) {
  const failed: string[] = [];
  const missing: string[] = [];
  const values = cells.slice();
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    if (typeof cell !== "string") continue;
    const value = read(cell);
    if (value !== undefined) values[index] = value;
    else if (MISSING.test(cell)) {
      missing.push(cell);
      values[index] = null;
    } else if (failed.push(cell) > allowed) return undefined;
  }
  return { values, failed, missing };
}

/** Dates repeat, and are slow to read. */
function remembering(read: Reader): Reader {
  const known = new Map<string, Value | undefined>();
  return (text) => {
    const value = known.get(text) ?? read(text);
    if (known.size < 50_000) known.set(text, value);
    return value;
  };
}

/** Whether every cell of an even sample fails both ways, which spares reading a long column of another kind. */
function isHopeless(cells: readonly Value[], usual: Reader, other: Reader): boolean {
  const sample = Array.from({ length: 500 }, (_, at) => cells[Math.floor((at * cells.length) / 500)]).filter(
    (cell) => cell !== null,
  );
  const fails = (cell: Value | undefined) =>
    typeof cell === "string" && !MISSING.test(cell) && (usual(cell) ?? other(cell)) === undefined;
  return sample.length > 100 && sample.every(fails);
}

/** Reads the cells both ways, and keeps the better. `differs` is a cell that fits both, with other values. */
function either(cells: readonly Value[], usual: Reader, other: Reader, mayDiffer: RegExp) {
  if (isHopeless(cells, usual, other)) return undefined;
  const filled = cells.reduce<number>((sum, cell) => sum + (cell === null ? 0 : 1), 0);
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
  // One pass finds the few cells that have a leading zero, a unit or many digits.
  const unusual = cells.filter((cell) => typeof cell === "string" && UNUSUAL.test(cell));
  const find = (pattern: RegExp, among = unusual) =>
    among.find((cell) => typeof cell === "string" && pattern.test(cell));
  const padded = find(/^0\d+$/);
  if (padded) return text(`kept as text for the leading zero in ${shown(padded)}`);
  const numbers = either(
    cells,
    (cell) => readNumber(cell, decimalComma),
    (cell) => readNumber(cell, !decimalComma),
    decimalComma ? /^[^,]*\.\d{3}\D*$|^[^.]*,\d{3}\D*$/ : /^[^.]*,\d{3}\D*$/,
  );
  if (numbers) {
    const { values, failed, differs, notes } = numbers;
    const withDigits = unusual.filter((cell) => /\d/.test(String(cell)));
    const unit = unitOf(String(find(UNIT, withDigits) ?? ""));
    const other = unit && cells.map((cell) => unitOf(String(cell))).find((one) => one && one !== unit);
    if (other) return text(`kept as text, since it mixes ${unit} and ${other}`);
    // Beside 50%, 0.5 may be the same or a hundredth of it.
    if (
      unit === "%" &&
      values.some((value, at) => typeof value === "number" && value !== 0 && !unitOf(String(cells[at])))
    )
      return text("kept as text, since only some cells are in %");
    // SQLite would make a number of it, and lose its sign or digits.
    const code = failed.find(
      (cell) => /^[+-]?[\d.]+(?:e[+-]?\d+)?$/i.test(cell) && !Number.isNaN(Number(cell)),
    );
    if (code) return text(`kept as text, since ${shown(code)} may be an identifier`);
    if (unit) notes.push(`in ${unit}`);
    const long = find(/^-?[1-9](?=\d{13})\d+[.,]\d\d+$/);
    if (long) notes.push(`numbers such as ${shown(long)} are rounded to about 16 digits`);
    if (differs >= 0) notes.push(`${shown(cells[differs])} is ambiguous, and is read as ${values[differs]}`);
    if (failed[0])
      notes.push(
        `numbers, but for ${count(failed.length, "text")} such as ${shown(failed[0])}; text compares as greater than any number`,
      );
    // As an integer, a price of 5.00 divided by 2 would be 2.
    const isWhole =
      values.every((value) => typeof value !== "number" || Number.isSafeInteger(value)) &&
      (values.some((value) => typeof value === "bigint") || !find(/[.,]00?(?!\d)|\.0{4}/, cells));
    return { type: failed[0] ? "mixed" : isWhole ? "int" : "real", values, notes };
  }
  const dates = either(
    cells,
    remembering((cell) => readDate(cell, true)),
    remembering((cell) => readDate(cell, false)),
    /^\d\d?[/ -]\d/,
  );
  if (!dates) return text();
  const { values, failed, differs, notes } = dates;
  if (differs >= 0)
    return text(`kept as text, since ${shown(cells[differs])} may have the day or the month first`);
  const short = find(/^(?!\d{4})\w+[ /-]\w+[ ,/-]+\d\d(?: |$)/, cells);
  if (short) notes.push(`years of two digits, as in ${shown(short)}, are read as 1969 to 2068`);
  if (failed[0]) notes.push(`dates, but for ${count(failed.length, "text")} such as ${shown(failed[0])}`);
  return { type: "date", values, notes };
}
