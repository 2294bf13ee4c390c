import { FerruleError } from "../errors/error.ts";
import { count } from "../text/format.ts";
import { type Editable, type EditOptions, editable, NOT_ASCII } from "./editable.ts";
import { nearMiss } from "./near-miss.ts";
import type { Edit } from "./schema.ts";
import { splice, withLineFeeds } from "./splice.ts";

type Replacement = Omit<Edit, "path">;

const MAX_RESULT_LENGTH = 128 * 1024 * 1024;
const MAX_MATCHES = 1_000_000;
const LINES_NAMED = 10;

/**
 * Applies one file's edits in order, each to the result of the one before. Only the matched bytes change,
 * whatever the encoding, and text typed with LF matches any line end. `name` is for errors.
 */
export function applyEdits(
  bytes: Uint8Array,
  edits: readonly Replacement[],
  name: string,
  options: EditOptions = {},
): Buffer {
  const file = editable(bytes, name, options);
  for (const [index, edit] of edits.entries()) {
    const where = edits.length > 1 ? `${name} (its edit ${index + 1} of ${edits.length})` : name;
    const { text, matches } = editText(file, edit, where);
    if (matches === 0) throw notFound(file, edit, where);
    file.text = text;
  }
  return file.encode(file.text);
}

/** One edit of a decoded file. Finding no match is left to the caller. */
export function editText(file: Editable, edit: Replacement, name: string): { text: string; matches: number } {
  const { old, all } = edit;
  if (old === "") {
    throw new FerruleError(
      "invalid",
      `old is empty for ${name}`,
      "To insert, match a line nearby and repeat it in new",
    );
  }
  if (/\p{Surrogate}/u.test(old) || /\p{Surrogate}/u.test(edit.new)) {
    throw new FerruleError(
      "invalid",
      `The edit of ${name} holds half of a character`,
      "Send whole characters",
    );
  }
  // Someone who types a carriage return means exactly that.
  const view = old.includes("\r") ? file.text : withLineFeeds(file.text);
  const starts: number[] = [];
  // Overlapping matches make a single edit ambiguous too.
  const step = all ? old.length : 1;
  for (let at = view.indexOf(old); at >= 0; at = view.indexOf(old, at + step)) {
    if (starts.push(at) > (all ? MAX_MATCHES : LINES_NAMED)) break;
  }
  if (starts.length > 1 && !all) throw ambiguous(view, starts, name);
  refuseExcess(starts.length, view.length + starts.length * (edit.new.length - old.length), name);
  const splices = starts.map((start) => ({ start, end: start + old.length, text: edit.new }));
  file.check(view, splices);
  return { text: splice(file.text, view, splices), matches: starts.length };
}

/** Keeps a change to one file from using up the memory. */
export function refuseExcess(matches: number, length: number, name: string): void {
  if (matches <= MAX_MATCHES && length <= MAX_RESULT_LENGTH) return;
  const what = `That matches over ${count(MAX_MATCHES, "time")} in ${name}, or makes it larger than 128 MB`;
  throw new FerruleError("too_large", what, "Match less");
}

function ambiguous(view: string, starts: readonly number[], name: string): FerruleError {
  let line = 1;
  const numbers = starts.slice(0, LINES_NAMED).map((start, index) => {
    line += view.slice(starts[index - 1] ?? 0, start).split("\n").length - 1;
    return line;
  });
  const times = starts.length > LINES_NAMED ? `over ${LINES_NAMED} times` : count(starts.length, "time");
  const lines = [...new Set(numbers)];
  return new FerruleError(
    "invalid",
    `old occurs ${times} in ${name}, at line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}`,
    "Add the text around the one you mean, or set all",
  );
}

function notFound(file: Editable, edit: Replacement, name: string): FerruleError {
  if (file.unknownEncoding && NOT_ASCII.test(edit.old)) return file.unknownEncoding;
  const miss = nearMiss(file.text, edit.old);
  const what = `old is not in ${name}`;
  if (!miss) return new FerruleError("not_found", what, "Read the file again and copy the text exactly");
  return new FerruleError("not_found", `${what}; ${miss.reason}`, "Copy it exactly", { details: miss.lines });
}
