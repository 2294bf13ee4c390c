import { basename, dirname } from "node:path";
import { count, type Entry, FerruleError, type Reply, stream } from "@ferrule/core";
import { fingerprint, staleCursor } from "@ferrule/core/internal";
import { CREDENTIAL_START } from "@ferrule/core/internal/files";
import { notUtf8Note } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { withOpened } from "../support/opened.ts";
import { MaskedFile } from "../text/masked-file.ts";
import { continues, type FileVersion, versionOf } from "../text/version.ts";
import { globHint } from "./glob.ts";
import { type Hit, hits } from "./hits.ts";
import type { TextPattern } from "./prefilter.ts";
import { NAMES_PER_ROW, reportIgnored, row, withHints, word } from "./rows.ts";
import { type FileFilter, reportNotText, type Selection, selectFiles } from "./select.ts";

export interface Query extends FileFilter, TextPattern {
  context?: number | undefined;
  files_only?: boolean | undefined;
}

/** A page that starts inside a file also has the line, and what the file was like. */
type SearchPosition = readonly [file: string] | readonly [file: string, line: number, version: FileVersion];

const NOT_UTF8 = notUtf8Note("Pass encoding");
/** Characters to find for each token of the budget, which is more than fit. */
const CHARACTERS_A_TOKEN = 6;
/** Past that, so many more files are checked for the `More:` line. */
const FILES_COUNTED = 100;

/** Hits for a page, then the first hit of some later files. */
interface Found {
  hits: Hit[];
  /** How many of them follow each other without a gap. */
  usable: number;
  /** No later file matches. */
  isAll: boolean;
}

export async function search(context: Context, query: Query): Promise<Reply> {
  if (/[\r\n\0]/.test(query.pattern))
    throw new FerruleError("invalid", "A pattern matches within one line", "Search for one of its lines");
  const selection = await selectFiles(context, query, query);
  const named = query.path ? context.whitelist.locate(query.path) : undefined;
  const isOneFile = selection.files[0] === named?.path && !!named;
  if (isOneFile && selection.documents.length + selection.binaries.length > 0)
    throw new FerruleError(
      "invalid",
      `${named.name} is not text, so it cannot be searched`,
      "Read it with fs_read",
    );
  reportNotText(context, selection);
  if (context.whitelist.masker.isOn && new RegExp(CREDENTIAL_START).test(query.pattern))
    context.leftOut("credentials", "of which only the prefix can match", "Search for the prefix alone");

  return stream<SearchPosition>(async function* (from) {
    const found = await nextHits(context, query, selection, from);
    if (found.hits.length > 0) return yield* entriesFor(context, query, found, from);
    if (!isOneFile && !query.all) reportIgnored(context);
    yield {
      content: from ? "No more matches" : noMatches(query, isOneFile),
      rest: () => ({ at: from ?? null, left: "1 line" }),
    };
  });
}

/** The hits from a position on, until there are more than a page can show. */
async function nextHits(
  context: Context,
  query: Query,
  { files, candidates }: Selection,
  from: SearchPosition | undefined,
) {
  const { whitelist, budget } = context;
  let remaining = candidates;
  if (from) {
    const index = files.findIndex((path) => fingerprint(path) === from[0]);
    const [path, version] = [files[index], from[2]];
    if (!path) throw staleCursor();
    const isSame =
      !version ||
      withOpened(whitelist, whitelist.placeOf(path), (opened) =>
        continues(version, opened.stats, new MaskedFile(opened, whitelist.masker)),
      );
    if (!isSame) throw staleCursor();
    const later = new Set(files.slice(index));
    remaining = candidates.filter((candidate) => later.has(candidate));
  }
  const found: Found = { hits: [], usable: 0, isAll: true };
  if (remaining.length === 0) return found;
  const firstLine = (fingerprint(remaining[0] as string) === from?.[0] && from[1]) || 1;
  const around = query.files_only ? 0 : query.context;
  let room = budget * CHARACTERS_A_TOKEN;
  let counted = 0;
  const firstOnly = () => !!query.files_only || found.hits.length > found.usable;
  for await (const hit of hits(context, remaining, { query, around, firstOnly, firstLine })) {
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
    const { file, line, isMatch, text, isLossy } = found[index] as Hit;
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
    // A name like 2024-01.md would read as a line.
    const headings = [file.name.replace(/^\d+[:-]/, "./$&"), ...(isLossy ? [NOT_UTF8] : [])];
    yield { content: `${line}${isMatch ? ":" : "-"}${text}`, headings, rest };
    index++;
  }
  if (usable < found.length) yield { rest: restAt(usable) };
}

function noMatches({ pattern, literal, glob }: Query, isOneFile: boolean): string {
  return withHints("No matches", [
    !isOneFile && globHint(glob),
    !literal && /(?<!\\)[([{$+?]/.test(pattern) && "the pattern is a regex unless literal is set",
  ]);
}
