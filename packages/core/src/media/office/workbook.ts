import { FerruleError } from "../../errors/error.ts";
import { type Cell, CellReader, position } from "./cells.ts";
import { damaged, encrypted, isEncryptedPackage } from "./errors.ts";
import { Package, type Relation } from "./package.ts";
import { attribute, child, children, integer, isTrue, prefixedAttribute, type Xml } from "./xml.ts";

const MAX_COLUMNS = 16_384;

export interface Row {
  /** From 1. */
  number: number;
  hidden: boolean;
  /** Only those that hold something. */
  cells: Cell[];
}

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Where it is in the zip. */
  path: string;
  /** Reads the rows that hold something, in batches. `onEnd` gets the rest of the sheet's XML. */
  rows(onEnd?: (sheet: Xml) => void): AsyncGenerator<Row[]>;
  /** The ranges that are formatted as tables, such as `A5:F15`. */
  tables(): Promise<string[]>;
}

export interface Workbook {
  sheets: Sheet[];
}

async function* readRows(
  zip: Package,
  path: string,
  reader: CellReader,
  onEnd?: (sheet: Xml) => void,
): AsyncGenerator<Row[]> {
  const sharedFormulas = new Map<string, string>();
  let number = 0;
  for await (const elements of zip.stream(path, "sheetData", onEnd)) {
    const rows: Row[] = [];
    for (const { attributes, children: cellElements } of elements) {
      // A row or cell without an address follows the one before it.
      number = integer(attributes.r, position(cellElements[0]?.attributes.r)?.row ?? number + 1);
      const cells: Cell[] = [];
      let column = -1;
      for (const element of cellElements) {
        if (element.name !== "c") continue;
        column = position(element.attributes.r)?.column ?? column + 1;
        if (column >= MAX_COLUMNS) throw damaged(zip.name, `row ${number} has a cell past the last column`);
        const cell = reader.read(element, column, sharedFormulas);
        if (cell) cells.push(cell);
      }
      if (cells.length)
        rows.push({ number, hidden: isTrue(attributes.hidden) || attributes.ht === "0", cells });
    }
    if (rows.length) yield rows;
  }
}

export async function readSheets(zip: Package, path: string, relations: Relation[]): Promise<Sheet[]> {
  const workbook = await zip.xml(path);
  const targets = new Map<string | undefined, string>(relations.map(({ id, target }) => [id, target]));
  let reader: Promise<CellReader> | undefined;
  return children(child(workbook, "sheets"), "sheet").flatMap((sheet) => {
    const name = attribute(sheet, "name") ?? "";
    const id = prefixedAttribute(sheet, "id");
    // Excel lists a module of old macros as a sheet without a part.
    if (id === "") return [];
    const target = targets.get(id);
    if (!target) throw damaged(zip.name, `the sheet ${name} is missing`);
    return {
      name,
      hidden: (attribute(sheet, "state") ?? "visible") !== "visible",
      path: target,
      async *rows(onEnd) {
        reader ??= CellReader.load(zip, workbook, relations);
        yield* readRows(zip, target, await reader, onEnd);
      },
      async tables() {
        const parts = (await zip.relations(target)).filter(
          (one) => one.type === "table" && zip.has(one.target),
        );
        return Promise.all(parts.map(async (one) => attribute(await zip.xml(one.target), "ref") ?? ""));
      },
    };
  });
}

/** Opens an xlsx file for its typed cells. No sheet is read until its rows are asked for. */
export async function readWorkbook(bytes: Buffer, name: string): Promise<Workbook> {
  if (isEncryptedPackage(bytes)) throw encrypted(name);
  const zip = bytes.toString("latin1", 0, 2) === "PK" ? await Package.open(bytes, name) : undefined;
  const main = await zip?.main();
  if (!zip || main?.kind !== "excel")
    throw new FerruleError("invalid", `${name} is not an xlsx workbook`, "Save it as xlsx or CSV");
  return { sheets: await readSheets(zip, main.path, await zip.relations(main.path)) };
}
