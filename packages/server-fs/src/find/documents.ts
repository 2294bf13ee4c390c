// Searches the text of PDF and Office files. Line numbers are those that fs_read takes as a range.
import { isFerruleError, oneLine, parseName } from "@ferrule/core";
import {
  convert,
  documentLines,
  isDocumentName,
  MAX_DOCUMENT_BYTES,
  type Part,
  partFragment,
  sniff,
  withWholeWords,
} from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { headOf, statsOf, withOpened } from "../support/opened.ts";
import { unlessUnreadable } from "./entries.ts";
import { heldHits, inGroups } from "./held-hits.ts";
import type { Hit, HitOptions } from "./hits.ts";
import { excerpt } from "./output-lines.ts";
import { matchLines, spansLines } from "./pattern.ts";
import type { Selection } from "./select.ts";

type Line = ReturnType<typeof documentLines>[number];

/** A line in one of the forms in which it is matched. */
interface Form {
  index: number;
  text: string;
  /** Set where the next line is joined on: the byte offset at which that one starts. */
  joinedAt?: number;
}

/** The documents, with those that are stored as text, such as an HTML report named `.xls`. */
export async function documentsAmong(
  context: Context,
  { documents, candidates }: Selection,
): Promise<Set<string>> {
  const { whitelist } = context;
  const found = new Set(documents);
  for (const path of candidates.filter(isDocumentName)) {
    const place = whitelist.placeOf(path);
    const head = unlessUnreadable(context, place, () => withOpened(whitelist, place, headOf));
    if (head && (await sniff(head, path)).kind === "document") found.add(path);
  }
  return found;
}

export async function* documentHits(
  context: Context,
  paths: Iterable<string>,
  options: HitOptions,
): AsyncGenerator<Hit> {
  const isMultiline = spansLines(options.query);
  const read = async (path: string, isFirst: boolean) => {
    const document = await readDocument(context, path);
    if (!document) return undefined;
    const { lines } = document;
    const forms = isMultiline ? lines.map(({ text }, index): Form => ({ index, text })) : formsOf(lines);
    // A match that spans lines must not run into the next document, so each is then a group by itself.
    const length = isMultiline ? Number.POSITIVE_INFINITY : document.length;
    return { ...document, forms, length, firstLine: isFirst ? options.firstLine : 1 };
  };
  for await (const group of inGroups(paths, read)) {
    const texts = group.flatMap(({ forms }) => forms.map(({ text }) => text));
    const offsets = await matchLines(texts, options.query, context.signal);
    let at = 0;
    for (const { file, lines, forms, firstLine } of group) {
      const matches = new Map<number, number>();
      for (const { index, joinedAt } of forms) {
        const offset = offsets.get(at++);
        if (offset === undefined || offset >= (joinedAt ?? Number.POSITIVE_INFINITY)) continue;
        if (joinedAt !== undefined && !matches.has(index)) matches.set(index + 1, 0);
        else if (matches.get(index)) continue;
        matches.set(index, offset);
      }
      const headingsAt = (index: number) => headingsOf(lines[index]?.part);
      const held = { file, lines: lines.map(({ text }) => text), matches, headingsAt };
      yield* heldHits(held, { ...options, firstLine });
    }
  }
}

/** Converts a document and masks its text. All that cannot be read goes under `Left out:`. */
async function readDocument(context: Context, path: string) {
  const { whitelist, signal, cacheDir, leftOut } = context;
  const place = whitelist.placeOf(path);
  const stats = unlessUnreadable(context, place, () => statsOf(whitelist, place));
  if (!stats) return undefined;
  try {
    const { bytes } = whitelist.readUnmasked(place, MAX_DOCUMENT_BYTES);
    const converted = await convert(bytes, parseName(place.name), { signal, cacheDir });
    for (const { what, why, how } of converted.omissions) leftOut(`${what} of ${place.name}`, why, how);
    const lines = documentLines(converted, (text) => whitelist.masker.text(text));
    return { file: { ...place, stats }, lines, length: converted.markdown.length };
  } catch (error) {
    if (!isFerruleError(error) || signal.aborted) throw error;
    const why = UNREAD[error.kind] ?? "not converted";
    leftOut(place.name, why, "Give it to fs_read for the cause");
    return undefined;
  }
}

const UNREAD: Record<string, string> = { denied: "encrypted", invalid: "damaged", too_large: "too large" };

/** Each line as it is shown, without its Markdown marks, and in a PDF joined to the next, where a sentence goes on. */
function formsOf(lines: readonly Line[]): Form[] {
  const plain = lines.map(({ text }) =>
    text.replace(/\\(\p{P}|\p{S})|\*+|~~|`/gu, "$1").replaceAll("\u00a0", " "),
  );
  const whole = withWholeWords(plain);
  return lines.flatMap(({ text, part }, index) => {
    const [own = "", next] = [plain[index], plain[index + 1]];
    const forms: Form[] = [...new Set([text, own])].map((form) => ({ index, text: form }));
    if (part?.kind !== "page" || !own || !next || own.startsWith("|") || next.startsWith("|")) return forms;
    const joined = whole[index] === own ? `${own} ${next}` : whole[index] + next.replace(/^\p{L}+/u, "");
    return [...forms, { index, text: joined, joinedAt: Buffer.byteLength(joined) - Buffer.byteLength(next) }];
  });
}

/** Names a page, slide or sheet as fs_read takes it. A sheet's rows mean little without its header. */
function headingsOf(part: Part | undefined): string[] {
  if (!part) return [];
  const header = part.header?.split("\n").filter((line) => !/^[|: -]*$/.test(line)) ?? [];
  return [`#${oneLine(partFragment(part))}`, ...header.map((line) => excerpt(line))];
}
