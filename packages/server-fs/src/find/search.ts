import { basename, dirname } from "node:path";
import { count, type Entry, FerruleError, type Reply, stream } from "@ferrule/core";
import { fingerprint, staleCursor } from "@ferrule/core/internal";
import { isText, notUtf8Note } from "@ferrule/core/internal/media";
import type { Context } from "../define.ts";
import { headOf, withOpened } from "../support/opened.ts";
import { globHint } from "./glob.ts";
import { type Hit, hits } from "./hits.ts";
import { filesInScope, type Scope } from "./nominate.ts";
import { IGNORED_HINT, NAMES_PER_ROW, row, withHints, word } from "./rows.ts";

export interface Query extends Scope {
  pattern: string;
  literal?: boolean | undefined;
  ignore_case?: boolean | undefined;
  context?: number | undefined;
  files_only?: boolean | undefined;
}

const NOT_UTF8 = notUtf8Note("Read it with encoding");

type SearchPosition = readonly [file: string, line: number];

export async function search(context: Context, query: Query): Promise<Reply> {
  const { whitelist } = context;
  const { pattern, literal, ignore_case, files_only } = query;
  if (/[\r\n\0]/.test(pattern))
    throw new FerruleError("invalid", "A pattern matches within one line", "Search for one of its lines");
  const isOneFile = !!query.path && isTextFile(context, query.path);
  const matcher = [
    "--crlf",
    ...(literal ? ["--fixed-strings"] : []),
    ...(ignore_case ? ["--ignore-case"] : []),
    "--regexp",
    pattern,
  ];
  const files = await filesInScope(context, query, ["--files-with-matches", ...matcher]);
  const pathOf = ({ file }: Hit) => files[file] as string;

  const restAt = (hit: Hit) => () => ({
    at: [fingerprint(pathOf(hit)), hit.line],
    left: `${files_only ? "" : "matches in "}${count(files.length - hit.file, "file")}`,
  });
  const lineEntry = (hit: Hit): Entry => ({
    content: `${hit.line}${hit.isMatch ? ":" : "-"}${hit.text}`,
    // A name like 2024-01.md would read as a line.
    headings: [whitelist.nameOf(pathOf(hit)).replace(/^\d+[:-]/, "./$&"), ...(hit.isLossy ? [NOT_UTF8] : [])],
    rest: restAt(hit),
  });
  const namesEntry = (some: readonly Hit[]): Entry => ({
    content: row(
      whitelist.placeOf(dirname(pathOf(some[0] as Hit))),
      some.map((hit) => word(basename(pathOf(hit)))),
    ),
    rest: restAt(some[0] as Hit),
  });

  return stream<SearchPosition>(async function* (from) {
    const file = from ? files.findIndex((path) => fingerprint(path) === from[0]) : 0;
    if (file < 0) throw staleCursor();
    const options = {
      matcher,
      around: files_only ? 0 : query.context,
      firstOnly: files_only,
      from: [file, from?.[1] ?? 1] as const,
    };
    let names: Hit[] = [];
    let isEmpty = true;
    for await (const hit of files.length > 0 ? hits(context, files, options) : []) {
      isEmpty = false;
      if (!files_only) {
        yield lineEntry(hit);
        continue;
      }
      if (
        names[0] &&
        (names.length === NAMES_PER_ROW || dirname(pathOf(names[0])) !== dirname(pathOf(hit)))
      ) {
        yield namesEntry(names);
        names = [];
      }
      names.push(hit);
    }
    if (names.length > 0) yield namesEntry(names);
    if (isEmpty && from) throw staleCursor();
    if (isEmpty) yield { content: noMatches(query, isOneFile), rest: () => ({ at: null, left: "1 line" }) };
  });
}

/** Throws for a binary. */
function isTextFile({ whitelist }: Context, path: string): boolean {
  return withOpened(whitelist, whitelist.locate(path), (opened) => {
    if (opened.stats.isDirectory()) return false;
    if (isText(headOf(opened))) return true;
    throw new FerruleError(
      "invalid",
      `${opened.name} is not text, so it cannot be searched`,
      "Read it with fs_read",
    );
  });
}

function noMatches({ pattern, literal, glob, all }: Query, isOneFile: boolean): string {
  return withHints("No matches", [
    !isOneFile && globHint(glob),
    !isOneFile && !all && IGNORED_HINT,
    !literal && /(?<!\\)[([{$+?]/.test(pattern) && "the pattern is a regex unless literal is set",
    /[\u0080-\uffff]/.test(pattern) && "in files that are not UTF-8 or UTF-16, only ASCII matches",
  ]);
}
