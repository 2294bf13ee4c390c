import { basename, dirname } from "node:path";
import { count, type Entry, FerruleError, type Reply, stream } from "@ferrule/core";
import { fingerprint, staleCursor } from "@ferrule/core/internal";
import { CREDENTIAL_START } from "@ferrule/core/internal/files";
import { notUtf8Note } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { withOpened } from "../support/opened.ts";
import { MaskedFile } from "../text/masked-file.ts";
import { continues, type FileVersion, versionOf } from "../text/version.ts";
import { asWholeWord, definitionHits, namePattern } from "./definitions.ts";
import { documentHits, documentsAmong } from "./documents.ts";
import { startingPoints } from "./entries.ts";
import { globHint } from "./glob.ts";
import { type Hit, type HitOptions, hits } from "./hits.ts";
import { reportLinks } from "./links.ts";
import type { TextPattern } from "./pattern.ts";
import { NAMES_PER_ROW, reportIgnored, row, withHints, word } from "./rows.ts";
import { type FileFilter, reportBinaries, type Selection, selectFiles } from "./select.ts";
import { addSymbols } from "./symbols.ts";

export interface Query extends FileFilter, TextPattern {
  context?: number | undefined;
  files_only?: boolean | undefined;
  definitions?: boolean | undefined;
  /** For definitions, the class or module that was named before the symbol. */
  owner?: string | undefined;
}

/** A page that starts inside a file also has the line, and what the file was like. */
type SearchPosition = readonly [file: string] | readonly [file: string, line: number, version: FileVersion];

const NOT_UTF8 = notUtf8Note("Pass encoding");
/** Characters to find for each token of the budget, which is more than fit. */
const CHARACTERS_A_TOKEN = 6;
/** Past that, so many more files are checked for the `More:` line. */
const FILES_COUNTED = 100;
/** Clients give up on a call after a minute, so after this long a cursor leads to the files that are left. */
const SLOW_FILES_MS = 20_000;

/** Hits for a page, then the first hit of some later files. */
interface Found {
  hits: Hit[];
  /** How many of them follow each other without a gap. */
  usable: number;
  /** No later file matches. */
  isAll: boolean;
  /** The first file that there was no time or room to read. */
  unsearched?: string;
}

export async function search(context: Context, asked: Query): Promise<Reply> {
  if (asked.pattern.includes("\0"))
    throw new FerruleError("invalid", "A pattern cannot hold a zero byte", "Search for the text beside it");
  const query = asked.definitions ? { ...asked, ...namePattern(asked) } : asked;
  const selection = await selectFiles(context, query, query.definitions ? asWholeWord(query) : query);
  const named = query.path ? context.whitelist.locate(query.path) : undefined;
  const isOneFile = selection.files[0] === named?.path && !!named;
  if (isOneFile && selection.binaries.length > 0)
    throw new FerruleError(
      "invalid",
      `${named.name} is not text, so it cannot be searched`,
      "Read it with fs_read",
    );
  if (!query.definitions) reportBinaries(context, selection);
  if (context.whitelist.masker.isOn && new RegExp(CREDENTIAL_START).test(query.pattern))
    context.leftOut("credentials", "of which only the prefix can match", "Search for the prefix alone");

  return stream<SearchPosition>(async function* (from) {
    const found = await nextHits(context, query, await filesLeft(context, selection, from), from);
    if (found.hits.length > 0) {
      if (!query.files_only && !query.definitions)
        await addSymbols(context, found.hits.slice(0, found.usable), query);
      yield* entriesFor(context, query, found, from);
    } else {
      if (!isOneFile && !found.unsearched) {
        if (!query.all) reportIgnored(context);
        for (const top of startingPoints(context, query.path)) await reportLinks(context, top, query.all);
      }
      yield {
        content: found.unsearched ? "No matches yet" : from ? "No more matches" : noMatches(query, isOneFile),
        rest: () => ({ at: from ?? null, left: "1 line" }),
      };
    }
    const { unsearched } = found;
    if (unsearched) yield { rest: () => ({ at: [fingerprint(unsearched)], left: "files not yet searched" }) };
  });
}

/** The files from a position on. Documents come after all text files, since they are slow to read. */
async function filesLeft(context: Context, selection: Selection, from: SearchPosition | undefined) {
  const { whitelist } = context;
  const isDocument = await documentsAmong(context, selection);
  let texts = selection.candidates.filter((path) => !isDocument.has(path));
  let documents = selection.files.filter((path) => isDocument.has(path));
  if (!from) return { texts, documents };
  const index = selection.files.findIndex((path) => fingerprint(path) === from[0]);
  const [path, version] = [selection.files[index], from[2]];
  if (!path) throw staleCursor();
  const isSame =
    !version ||
    withOpened(whitelist, whitelist.placeOf(path), (opened) =>
      continues(version, opened.stats, new MaskedFile(opened, whitelist.masker)),
    );
  if (!isSame) throw staleCursor();
  const later = new Set(selection.files.slice(index));
  texts = isDocument.has(path) ? [] : texts.filter((text) => later.has(text));
  if (isDocument.has(path)) documents = documents.slice(documents.indexOf(path));
  return { texts, documents };
}

/** The hits in these files, until there are more than a page can show. */
async function nextHits(
  context: Context,
  query: Query,
  { texts, documents }: { texts: string[]; documents: string[] },
  from: SearchPosition | undefined,
): Promise<Found> {
  const found: Found = { hits: [], usable: 0, isAll: true };
  const isStartOf = (path: string | undefined) => !!path && fingerprint(path) === from?.[0];
  const optionsFor = ([first]: string[]): HitOptions => ({
    query,
    around: query.files_only ? 0 : query.context,
    firstOnly: () => !!query.files_only || found.hits.length > found.usable,
    firstLine: (isStartOf(first) && from?.[1]) || 1,
  });
  const deadline = performance.now() + SLOW_FILES_MS;
  /** Gives files that are slow to read, until the page is full or its time is over. */
  function* whileThereIsRoom(paths: string[]) {
    for (const path of paths) {
      if (room < 0) found.isAll = false;
      if (room < 0 || (path !== paths[0] && performance.now() > deadline)) {
        found.unsearched = path;
        return;
      }
      yield path;
    }
  }
  async function* all() {
    if (query.definitions)
      return yield* definitionHits(context, whileThereIsRoom(texts), optionsFor(texts), query.owner);
    yield* hits(context, texts, optionsFor(texts));
    yield* documentHits(context, whileThereIsRoom(documents), optionsFor(documents));
  }
  let room = context.budget * CHARACTERS_A_TOKEN;
  let counted = 0;
  for await (const hit of all()) {
    found.hits.push(hit);
    if (room >= 0) {
      found.usable++;
      room -= 8 + (query.files_only ? basename(hit.file.path) : hit.text).length;
    } else if (hit.isMatch && ++counted > FILES_COUNTED) return { ...found, isAll: false };
  }
  return found;
}

function* entriesFor(
  context: Context,
  query: Query,
  { hits: found, usable, isAll }: Found,
  from: SearchPosition | undefined,
): Generator<Entry> {
  const { whitelist, leftOut } = context;
  const restAt = (index: number) => () => {
    const { file, line } = found[index] as Hit;
    const name = fingerprint(file.path);
    const isInside = index > 0 ? found[index - 1]?.file === file : name === from?.[0] && from.length > 1;
    const version = () =>
      withOpened(whitelist, file, ({ fd }) =>
        versionOf(file.stats, new MaskedFile({ fd, stats: file.stats }, whitelist.masker)),
      );
    // Only hits count here. The number of candidates would tell whether a pattern matches inside a credential.
    const files = count(new Set(found.slice(index).map((hit) => hit.file)).size, "file");
    return {
      at: isInside ? [name, line, version()] : [name],
      left: `${query.files_only ? "" : "matches in "}${files}${isAll ? "" : " or more"}`,
    };
  };
  for (let index = 0; index < usable; ) {
    const { file, line, isMatch, text, isLossy, headings = [] } = found[index] as Hit;
    const rest = restAt(index);
    if (query.files_only) {
      const folder = dirname(file.path);
      const near = found.slice(index, Math.min(usable, index + NAMES_PER_ROW));
      const other = near.findIndex((hit) => dirname(hit.file.path) !== folder);
      const names = (other < 0 ? near : near.slice(0, other)).map((hit) => word(basename(hit.file.path)));
      yield { content: row(whitelist.placeOf(folder), names), rest };
      index += names.length;
      continue;
    }
    whitelist.masker.report(text, leftOut);
    // A name like 2024-01.md would read as a line, and one that starts with # as a symbol.
    const above = [file.name.replace(/^(?:\d+[:-]|#)/, "./$&"), ...headings, ...(isLossy ? [NOT_UTF8] : [])];
    yield { content: `${line}${isMatch ? ":" : "-"}${text}`, headings: above, rest };
    index++;
  }
  if (usable < found.length) yield { rest: restAt(usable) };
}

function noMatches({ pattern, literal, glob, definitions }: Query, isOneFile: boolean): string {
  return withHints("No matches", [
    !isOneFile && globHint(glob),
    !!definitions && "the pattern must match a whole name, so add .* for a part of one",
    !literal && /(?<!\\)[([{$+?]/.test(pattern) && "the pattern is a regex unless literal is set",
  ]);
}
