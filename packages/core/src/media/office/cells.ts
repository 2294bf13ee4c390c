import { format, getFormatFromId, isValidFormat } from "numfmt";
import { mark } from "../markup/marks.ts";
import { damaged } from "./errors.ts";
import { type FormattedNumber, numberFormatter } from "./number-format.ts";
import type { Package, Relation } from "./package.ts";
import { inFont, joinRuns, type Run } from "./runs.ts";
import { attribute, child, children, indexBy, integer, isOn, isTrue, val, type Xml } from "./xml.ts";

export interface Cell extends FormattedNumber {
  /** From 0. */
  column: number;
  /** As it is stored. Null for an error, and for a formula with no saved value. */
  value: string | number | boolean | null;
  /** Set only where no value is saved. It starts with `=`. */
  formula?: string;
  error?: true;
  /** Its formula sums up the cells above it, as a total or an average does. */
  isSummary?: true;
  /** The address that a `HYPERLINK` formula leads to. */
  link?: string;
}

interface CellStyle {
  font: Xml | undefined;
  showNumber(value: number): FormattedNumber;
  /** Set if the format has a section for text. */
  textFormat: string | undefined;
}

/** A text whose pieces have their own fonts, so that it is displayed differently from how it is stored. */
type RichText = string | { value: string; text: string };

const PLAIN: CellStyle = { font: undefined, showNumber: numberFormatter(undefined), textFormat: undefined };
const SUMMARY = /^(?:(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNTA?|STDEV\w*)\(|SUBTOTAL\(\d+,)([$\w]+):([$\w]+)\)$/i;
const UNIX_EPOCH_DAY = { 1900: 25_569, 1904: 24_107 };

/** Reads an address such as `B7`. The column counts from 0 and the row from 1. */
export function position(address = ""): { column: number; row: number } | undefined {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,9})$/i.exec(address) ?? [];
  if (!letters) return undefined;
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + (letters.charCodeAt(at) & 31);
  return { column: column - 1, row: Number(digits) };
}

function summarisesAbove(formula: string, cell: ReturnType<typeof position>): boolean {
  const [, from, to] = SUMMARY.exec(formula) ?? [];
  const [first, last] = [position(from), position(to)];
  if (!first || !last || !cell) return /^SUBTOTAL\(\d+,\w*\[[^\]@#[]+\]\)$/i.test(formula);
  return first.column === cell.column && last.column === cell.column && last.row < cell.row;
}

/** Undoes escapes such as `_x000D_`, which stand for characters that XML cannot hold. */
function unescaped(text: string): string {
  return text.includes("_x")
    ? text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    : text;
}

function runIn(text: string, font: Xml | undefined): Run {
  const alignment = val(font, "vertAlign");
  const marks = [
    ...(isOn(child(font, "strike")) ? ["struck"] : []),
    ...(alignment?.endsWith("script") ? [alignment] : []),
  ];
  return { text: inFont(text, val(font, "rFont") ?? val(font, "name")), marks };
}

/** Reads a string item, without its pronunciation guide. */
export function richText(item: Xml | undefined): RichText {
  const plain = unescaped(child(item, "t")?.text ?? "");
  const pieces = children(item, "r").map((run) => ({
    text: unescaped(child(run, "t")?.text ?? ""),
    font: child(run, "rPr"),
  }));
  if (pieces.length === 0) return plain;
  return {
    value: plain + pieces.map(({ text }) => text).join(""),
    text: plain + joinRuns(pieces.map(({ text, font }) => runIn(text, font))),
  };
}

/** Excel shows its built-in dates in the reader's own order of day and month, so ISO's order stands in for them. */
function builtInFormat(id: number): string | undefined {
  const code: string | undefined = getFormatFromId(id) ?? undefined;
  // The sign of a built-in currency is the reader's own too.
  return code?.replace("m/d/yyyy", "yyyy-mm-dd").replaceAll("$", "");
}

function cellStyles(styles: Xml | undefined, date1904: boolean): CellStyle[] {
  const codes = indexBy(children(child(styles, "numFmts"), "numFmt"), "numFmtId");
  const changesText = (font: Xml) => joinRuns([runIn("a", font)]) !== "a";
  const fonts = children(child(styles, "fonts"), "font").map((font) =>
    changesText(font) ? font : undefined,
  );
  const byFormat = new Map<string, Omit<CellStyle, "font">>();
  return children(child(styles, "cellXfs"), "xf").map(({ attributes: { numFmtId = "0", fontId } }) => {
    const code = attribute(codes.get(numFmtId), "formatCode") ?? builtInFormat(integer(numFmtId, 0));
    const shared = byFormat.get(numFmtId) ?? {
      showNumber: numberFormatter(code, date1904),
      textFormat: code && isValidFormat(code) && format(code, "a").trim() !== "a" ? code : undefined,
    };
    byFormat.set(numFmtId, shared);
    return { ...shared, font: fonts[integer(fontId, 0)] };
  });
}

/** Turns cell elements (ECMA-376, 18.3.1.4) into values, using the workbook's strings and styles. */
export class CellReader {
  readonly #name: string;
  readonly #strings: RichText[] = [];
  readonly #styles: CellStyle[];
  readonly #date1904: boolean;
  /** The writer computed nothing, and asks Excel to. Such writers save 0 for each formula. */
  readonly #uncomputed: boolean;

  private constructor(name: string, workbook: Xml | undefined, styles: Xml | undefined) {
    this.#name = name;
    this.#date1904 = isTrue(attribute(child(workbook, "workbookPr"), "date1904"));
    this.#uncomputed = isTrue(attribute(child(workbook, "calcPr"), "fullCalcOnLoad"));
    this.#styles = cellStyles(styles, this.#date1904);
  }

  static async load(zip: Package, workbook: Xml | undefined, relations: Relation[]): Promise<CellReader> {
    const reader = new CellReader(zip.name, workbook, await zip.related(relations, "styles"));
    const strings = zip.relatedPath(relations, "sharedStrings");
    if (strings)
      for await (const items of zip.stream(strings, "sst"))
        for (const item of items) reader.#strings.push(richText(item));
    return reader;
  }

  /** Reads one cell, or nothing if it is empty. `sharedFormulas` belongs to the sheet, and is filled as it is read. */
  read(element: Xml, column: number, sharedFormulas: Map<string, string>): Cell | undefined {
    const { t: type, s, r: address } = element.attributes;
    const stored = child(element, "v")?.text;
    const formula = child(element, "f");
    if (formula) {
      const { si = "" } = formula.attributes;
      if (si && formula.text) sharedFormulas.set(si, `=${formula.text} (filled from ${address})`);
      const isSaved =
        type === "str"
          ? stored !== undefined
          : child(element, "is") || (stored && !(this.#uncomputed && stored === "0"));
      const text = formula.text ? `=${formula.text}` : (sharedFormulas.get(si) ?? "=");
      if (!isSaved) return { column, value: null, text, formula: text };
    }
    const style = this.#styles[Number(s ?? 0)] ?? PLAIN;
    const cell =
      type === "inlineStr" && !stored
        ? this.#text(richText(child(element, "is")), column, style)
        : stored
          ? this.#value(element, stored, column, style)
          : undefined;
    const link = formula && /^HYPERLINK\("([^"]+)"\s*[,)]/i.exec(formula.text)?.[1];
    if (cell && link) cell.link = link;
    if (cell && formula && summarisesAbove(formula.text, position(address))) cell.isSummary = true;
    if (cell && style.font) cell.text = joinRuns([runIn(cell.text, style.font)]);
    return cell;
  }

  #value(
    { attributes: { t: type, vm, r } }: Xml,
    stored: string,
    column: number,
    style: CellStyle,
  ): Cell | undefined {
    if (type === "s") {
      const shared = this.#strings[Number(stored)];
      if (shared === undefined) throw damaged(this.#name, `the text of cell ${r ?? ""} is missing`);
      return this.#text(shared, column, style);
    }
    if (type === "b") return { column, value: isTrue(stored), text: isTrue(stored) ? "TRUE" : "FALSE" };
    // A picture or linked record in a cell is saved as an error, for older programs.
    if (type === "e")
      return { column, value: null, text: vm ? mark("picture or linked data") : stored, error: true };
    const value = type === "d" ? this.#serialOf(stored) : Number(stored);
    // Some writers save a number of more digits than a double holds, such as an account's.
    const isText =
      type === "str" ||
      type === "inlineStr" ||
      !Number.isFinite(value) ||
      (Math.abs(value) > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(stored));
    if (isText) return this.#text(unescaped(stored), column, style);
    const shown = style.showNumber(value);
    return type === "d" && !shown.date ? this.#text(stored, column, style) : { column, value, ...shown };
  }

  #serialOf(iso: string): number {
    if (/^\d\d:/.test(iso)) return Date.parse(`1970-01-01T${iso.replace(/Z?$/, "Z")}`) / 86_400_000;
    return (
      Date.parse(iso.replace(/(T[\d:.]+)$/, "$1Z")) / 86_400_000 +
      UNIX_EPOCH_DAY[this.#date1904 ? 1904 : 1900]
    );
  }

  #text(content: RichText, column: number, { textFormat }: CellStyle): Cell | undefined {
    const { value, text } = typeof content === "string" ? { value: content, text: content } : content;
    if (!value) return undefined;
    if (!textFormat) return { column, value, text };
    const shown = format(textFormat, text).trim();
    return { column, value, text: shown, exact: shown.includes(text.trim()) ? undefined : text };
  }
}
