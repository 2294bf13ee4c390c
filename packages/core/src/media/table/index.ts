import { openWorkbook } from "../office/index.ts";
import type { TypedTable } from "./grid.ts";

export interface TableOptions {
  /** A workbook's sheet, by default its first, or the encoding of a CSV that is not UTF-8. */
  part?: string | undefined;
  /** Applied to all text before it is read. */
  mask?(text: string): string;
}

/** Reads a CSV, TSV or XLSX file as typed columns, with notes wherever there was a choice. */
export async function readTable(
  bytes: Uint8Array,
  name: string,
  options: TableOptions = {},
): Promise<TypedTable> {
  const { tableIn } = await import("./grid.ts");
  const read = /\.xls[xm]$/i.test(name)
    ? (await import("./sheet.ts")).readSheet
    : (await import("./csv.ts")).readCsv;
  return tableIn(await read(bytes, name, options.part, options.mask ?? String));
}

export async function sheetNames(bytes: Uint8Array, name: string): Promise<string[]> {
  return (await openWorkbook(bytes, name)).sheets.map((sheet) => sheet.name);
}
