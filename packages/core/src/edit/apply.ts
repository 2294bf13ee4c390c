import { symbolEdit, symbolRange } from "../code/replace.ts";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { count } from "../text/format.ts";
import { exactName } from "../text/quote.ts";
import { type Editable, type EditOptions, editable, NOT_ASCII } from "./editable.ts";
import { isLargeUtf8, rangeAround } from "./large-file.ts";
import { nearMiss } from "./near-miss.ts";
import type { Edit } from "./schema.ts";
import type { Splice } from "./splice.ts";
import { checkChangeSize, lineNumbers, MAX_MATCHES, type TextView, viewOf } from "./view.ts";

/** An edit of a file that is already known. */
export type FileEdit = Omit<Edit, "path"> & { symbol?: string | undefined };

type Range = Pick<Splice, "start" | "end">;

const LINES_NAMED = 10;

/**
 * Applies one file's edits in order, each to the result of the one before. Only the matched bytes change,
 * whatever the encoding, and text typed with LF matches any line end. `name` is for errors.
 */
export function applyEdits(
  bytes: Uint8Array,
  edits: readonly Omit<Edit, "path">[],
  name: string,
  options: EditOptions = {},
): Buffer {
  const file = editable(bytes, name, options);
  for (const [index, edit] of edits.entries()) applyEdit(file, edit, labelOf(name, index, edits));
  return file.encode(file.text);
}

/** Like `applyEdits`, and an edit may name a `symbol`. The ending of `path` gives the language. */
export async function editFile(
  bytes: Uint8Array,
  edits: readonly FileEdit[],
  path: string,
  options: EditOptions = {},
): Promise<Buffer> {
  const name = exactName(path);
  const mayGoInParts = !options.encoding && edits.every(({ symbol }) => symbol === undefined);
  const edited = mayGoInParts && isLargeUtf8(bytes) && editInParts(bytes, edits, name, options);
  if (edited) return edited;
  const file = editable(bytes, name, options);
  for (const [index, edit] of edits.entries()) {
    const label = labelOf(name, index, edits);
    const { symbol, old } = edit;
    if (symbol === undefined) applyEdit(file, edit, label);
    else if (old === undefined) {
      refuseHalfCharacters(edit.new, label);
      const view = viewOf(file, label);
      view.apply([await symbolEdit(path, view.text, symbol, edit.new)]);
    } else {
      const view = viewFor(file, old, label);
      applyEdit(file, edit, `${exactName(symbol)} of ${label}`, await symbolRange(path, view.text, symbol));
    }
  }
  return file.encode(file.text);
}

/** Decodes only the lines around each match. Gives nothing if an edit fails, as its error needs the whole file. */
function editInParts(source: Uint8Array, edits: readonly FileEdit[], name: string, options: EditOptions) {
  let bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  try {
    for (const edit of edits) {
      const [start, end] = rangeAround(bytes, edit.old ?? "");
      const part = applyEdits(bytes.subarray(start, end), [edit], name, options);
      checkChangeSize(0, start + part.length + bytes.length - end, name);
      bytes = Buffer.concat([bytes.subarray(0, start), part, bytes.subarray(end)]);
    }
    return bytes;
  } catch (error) {
    if (isFerruleError(error)) return undefined;
    throw error;
  }
}

function labelOf(name: string, index: number, { length }: readonly unknown[]): string {
  return length > 1 ? `${name} (its edit ${index + 1} of ${length})` : name;
}

/** Someone who types a carriage return means exactly that. */
export function viewFor(file: Editable, old: string, name: string): TextView {
  return viewOf(file, name, { keepsLineEnds: old.includes("\r") });
}

function applyEdit(file: Editable, { old, ...edit }: FileEdit, name: string, within?: Range): void {
  if (old === undefined) {
    const fix = "Give the text to replace, or in a source file end path in #name to replace that symbol";
    throw new FerruleError("invalid", `old is missing for ${name}`, fix);
  }
  const view = viewFor(file, old, name);
  const splices = findExact(view.text, { ...edit, old }, name, within);
  if (splices.length === 0) throw notFound(file, view.text, old, name, within);
  view.apply(splices);
}

function refuseHalfCharacters(text: string, name: string): void {
  if (!/\p{Surrogate}/u.test(text)) return;
  throw new FerruleError("invalid", `The edit of ${name} holds half of a character`, "Send whole characters");
}

/** Finds `old` in a text. Unless `all` is set, a second match is an error. */
export function findExact(
  text: string,
  edit: FileEdit & { old: string },
  name: string,
  { start, end }: Range = { start: 0, end: text.length },
): Splice[] {
  const { old, all } = edit;
  if (old === "") {
    throw new FerruleError(
      "invalid",
      `old is empty for ${name}`,
      "To insert, match a line nearby and repeat it in new",
    );
  }
  for (const typed of [old, edit.new]) refuseHalfCharacters(typed, name);
  const starts: number[] = [];
  // Overlapping matches make a single edit ambiguous too.
  const step = all ? old.length : 1;
  for (
    let at = text.indexOf(old, start);
    at >= 0 && at + old.length <= end;
    at = text.indexOf(old, at + step)
  ) {
    if (starts.push(at) > (all ? MAX_MATCHES : LINES_NAMED)) break;
  }
  if (starts.length > 1 && !all) throw ambiguous(text, starts, name);
  return starts.map((at) => ({ start: at, end: at + old.length, text: edit.new }));
}

function ambiguous(text: string, starts: readonly number[], name: string): FerruleError {
  const times = starts.length > LINES_NAMED ? `over ${LINES_NAMED} times` : count(starts.length, "time");
  const lines = [...new Set(lineNumbers(text, starts.slice(0, LINES_NAMED)))];
  return new FerruleError(
    "invalid",
    `old occurs ${times} in ${name}, at line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}`,
    "Add the text around the one you mean, or set all",
  );
}

function notFound(file: Editable, text: string, old: string, name: string, within?: Range): FerruleError {
  if (file.unknownEncoding && NOT_ASCII.test(old)) return file.unknownEncoding;
  const what = `old is not in ${name}`;
  if (file.masker?.ranges(old).length) {
    const fix = "The person can lift this by starting the server with --unmask";
    return new FerruleError("denied", `old holds a credential, and those in ${name} cannot be matched`, fix);
  }
  // Empty lines stand for what comes before, so that the numbers are the file's.
  const before = within && text.slice(0, within.start).replace(/[^\n]+/g, "");
  const miss = nearMiss(within ? before + text.slice(within.start, within.end) : text, old);
  if (!miss) return new FerruleError("not_found", what, "Read the file again and copy the text exactly");
  return new FerruleError("not_found", `${what}; ${miss.reason}`, "Copy it exactly", { details: miss.lines });
}
