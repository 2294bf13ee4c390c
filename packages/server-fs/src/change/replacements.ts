// Works out what fs_replace would change, without writing anything.
import { byteSize, count, FerruleError, isFerruleError } from "@ferrule/core";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { checkReplaceable, editable, yieldToEventLoop } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { unlessUnreadable } from "../find/entries.ts";
import { unicodeForms } from "../find/pattern.ts";
import { type FileFilter, filesContaining } from "../find/select.ts";
import { withOpened } from "../support/opened.ts";
import { MaskedFile } from "../text/masked-file.ts";
import { leadingText, literalReplacer, regexReplacer } from "./replacer.ts";
import { MAX_EDIT_BYTES, memoryGuard, type Rewritten } from "./rewrites.ts";
import { type Form, formsOf, longerName } from "./words.ts";

export interface ReplaceRequest extends FileFilter {
  pattern: string;
  to: string;
  regex?: boolean | undefined;
  word?: boolean | undefined;
}

export interface Replaced extends Rewritten {
  matches: number;
  forms: Form[];
}

export const MAX_FORMS = 40;
const MAX_FILES = 10_000;
const MAX_MS = 30_000;
const WINDOW_BYTES = 4 * 1024 * 1024;
const NAMES_LISTED = 20;
const HALF_CHARACTER = /\p{Surrogate}/u;
const ENCODING_FIX = "Change it with fs_edit and encoding";

export async function findReplacements(context: Context, request: ReplaceRequest): Promise<Replaced[]> {
  const { whitelist, signal, leftOut } = context;
  const { pattern, to, regex, word, ...filter } = request;
  const replacer = (regex ? regexReplacer : literalReplacer)(pattern, to);
  // Any other regex says for itself where it may match.
  const looksAtWords = word ?? (!regex || /^\w+$/.test(pattern));
  const longerNames = new Map<string, number>();
  let wholeWords = 0;
  const files: Replaced[] = [];
  const guard = memoryGuard();
  const deadline = performance.now() + MAX_MS;
  const composed = pattern.normalize();
  const clue = longestAscii(regex ? leadingText(composed) : composed);
  const otherForms = regex ? [] : unicodeForms(pattern).slice(1);
  for (const path of await filesContaining(
    context,
    filter,
    clue ? { pattern: clue, literal: true } : undefined,
  )) {
    await yieldToEventLoop(signal);
    if (files.length > MAX_FILES || performance.now() > deadline) {
      const what = `That changes over ${count(MAX_FILES, "file")}, or takes over ${MAX_MS / 1000} s to match`;
      throw new FerruleError("too_large", what, "Narrow it with path or glob");
    }
    const place = whitelist.placeOf(path);
    const opened = openForReplace(context, place, pattern, clue);
    if (!opened) continue;
    const { old, file } = opened;
    const { view, splices: all } = replacer(file, place.name);
    if (otherForms.some((form) => view.text.includes(form)))
      leftOut(place.name, "where accents are stored in another form", "Copy the pattern from fs_search");
    if (all.length === 0 || !isChangeable(context, place, old)) continue;
    const splices = all.filter((match) => {
      const name = looksAtWords && longerName(view.text, match, path);
      if (name) longerNames.set(name, (longerNames.get(name) ?? 0) + 1);
      else wholeWords++;
      return !(name && word);
    });
    if (splices.length === 0) continue;
    const wasWhole = regex && !HALF_CHARACTER.test(file.text);
    view.apply(splices);
    if (wasWhole && HALF_CHARACTER.test(file.text))
      throw new FerruleError(
        "invalid",
        `That would split a character of ${place.name} in two`,
        "Match whole characters",
      );
    const forms = formsOf(view.text, splices, MAX_FORMS);
    const replaced = {
      place,
      old,
      bytes: file.encode(file.text),
      matches: splices.length,
      note: String(splices.length),
      forms,
    };
    guard(replaced);
    files.push(replaced);
  }
  if (word)
    for (const name of longerNames.keys())
      leftOut(name, "only part of a name matches", "word: false changes those too");
  else if (wholeWords > 0 && longerNames.size > 0) throw ambiguous(wholeWords, longerNames);
  return files;
}

/** Reads a file, or says under `Left out:` why it cannot be matched. `clue` is text that every match holds. */
function openForReplace(context: Context, place: NamedPath, pattern: string, clue: string) {
  const { whitelist, leftOut } = context;
  const skip = (why: string, how: string) => {
    // The file was picked by its real bytes, so naming it for a clue inside a credential would spell that out.
    if (holdsOutsideCredentials(whitelist, place, clue)) leftOut(place.name, why, how);
    return undefined;
  };
  return unlessUnreadable(context, place, () => {
    let old: Rewritten["old"];
    try {
      old = whitelist.readUnmasked(place, MAX_EDIT_BYTES);
    } catch (error) {
      if (!isFerruleError(error, "too_large")) throw error;
      return skip(`over ${byteSize(MAX_EDIT_BYTES)}`, "Change it with another program");
    }
    const encodingHint = `${ENCODING_FIX}, or leave it out with glob`;
    const file = editable(old.bytes, place.name, { encodingHint, masker: whitelist.masker });
    return file.unknownEncoding && /[\u0080-\uffff]/.test(pattern)
      ? skip("not valid UTF-8", ENCODING_FIX)
      : { old, file };
  });
}

function holdsOutsideCredentials(whitelist: Whitelist, place: NamedPath, ascii: string): boolean {
  return withOpened(whitelist, place, (opened) => {
    const masked = new MaskedFile(opened, whitelist.masker);
    for (let offset = 0; offset < opened.stats.size; offset += WINDOW_BYTES) {
      const window = masked.read(offset, WINDOW_BYTES + 2 * ascii.length);
      // The second form is UTF-16, in either byte order.
      if (window.includes(ascii) || window.includes([...ascii].join("\0"))) return true;
    }
    return false;
  });
}

/** A file that matches and may not be changed is named under `Left out:`. */
function isChangeable({ whitelist, leftOut }: Context, place: NamedPath, old: Rewritten["old"]): boolean {
  try {
    checkReplaceable(whitelist, place, old.stats);
    return true;
  } catch (error) {
    if (!isFerruleError(error, "denied")) throw error;
    leftOut(place.name, `matched but unchanged: it${error.what.slice(place.name.length)}`, error.fix);
    return false;
  }
}

/** The pattern's longest run of plain ASCII is in the file whatever its encoding and line ends. */
function longestAscii(pattern: string): string {
  return (pattern.match(/[ -~]{1,200}/g) ?? []).sort((a, b) => b.length - a.length)[0] ?? "";
}

function ambiguous(wholeWords: number, longerNames: ReadonlyMap<string, number>): FerruleError {
  const names = [...longerNames]
    .sort((a, b) => b[1] - a[1])
    .map(([name, times]) => `${name.replaceAll("\n", " ")} (${times})`);
  const others = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";
  return new FerruleError(
    "invalid",
    `The pattern matches ${count(wholeWords, "time")} as a whole word, and also inside longer names, so nothing was changed`,
    "Set word to true for whole words only, or to false for all",
    { details: `Longer names: ${names.slice(0, NAMES_LISTED).join(", ")}${others}` },
  );
}
