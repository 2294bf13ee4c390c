import { mark } from "../markup/marks.ts";
import type { SheetRow } from "../markup/sheet.ts";
import { checkGridSize, MERGED_LEFT, mergedFromAbove } from "../markup/table.ts";
import { position } from "./cells.ts";

const SEPARATOR = "\0";

/** The cells of one sheet as text, while links, merges and comments are added to them. */
export class Grid {
  /** By row number. A row that has not been changed is one string, which takes a fraction of an array's memory. */
  readonly #rows: (string | string[])[] = [];
  readonly #numbers: number[] = [];
  readonly #hidden = new Set<number>();
  #size = 0;

  add(number: number, texts: string[], hidden: boolean): void {
    this.#size += texts.length;
    checkGridSize(this.#size);
    if (hidden) this.#hidden.add(number);
    const earlier = this.#cells(number);
    if (earlier) Object.assign(earlier, texts);
    else {
      this.#numbers.push(number);
      this.#rows[number] = texts.map((text) => text.replaceAll(SEPARATOR, "")).join(SEPARATOR);
    }
  }

  /** A row's cells, to be changed in place. */
  #cells(number: number): string[] | undefined {
    const row = this.#rows[number];
    if (typeof row !== "string") return row;
    const cells = row.split(SEPARATOR);
    this.#rows[number] = cells;
    return cells;
  }

  append(address: string | undefined, text: string): void {
    const { row, column } = position(address?.split(":")[0]) ?? { row: 1, column: 0 };
    this.add(row, [], false);
    const cells = this.#cells(row) ?? [];
    cells[column] = cells[column] ? `${cells[column]} ${text}` : text;
  }

  /** Changes each place of a range such as `A1:C2`, in the rows that hold something. */
  change(
    range: string | undefined,
    change: (text: string | undefined, down: number, across: number) => string | undefined,
  ): void {
    const [from, to = from] = (range ?? "").split(":").map((address) => position(address));
    if (!from || !to) return;
    for (let number = from.row; number <= to.row; number++) {
      const cells = this.#cells(number);
      this.#size += cells ? Math.max(1, to.column - from.column + 1) : 1;
      checkGridSize(this.#size);
      for (let column = from.column; cells && column <= to.column; column++) {
        const text = change(cells[column], number - from.row, column - from.column);
        if (text) cells[column] = text;
      }
    }
  }

  merge(range: string | undefined): void {
    let first: string | undefined;
    this.change(range, (text, down, across) => {
      if (!down && !across) first = text;
      else if (text) return text === first ? text : mark("hidden", text);
      else if (first) return across ? MERGED_LEFT : mergedFromAbove(first);
      return text;
    });
  }

  *[Symbol.iterator](): Iterator<SheetRow> {
    for (const number of this.#numbers.sort((a, b) => a - b)) {
      const row = this.#rows[number] ?? [];
      yield {
        number,
        hidden: this.#hidden.has(number),
        cells: typeof row === "string" ? row.split(SEPARATOR) : row,
      };
    }
  }
}
