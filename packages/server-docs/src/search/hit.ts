import { exactName, FerruleError, quoteVerbatim } from "@ferrule/core";
import { firstFew } from "../sources/selection.ts";
import { excerpt, readableText } from "./excerpt.ts";
import type { Hit } from "./rank.ts";

// The first hit is the likeliest answer, so it gets the most room.
const EXCERPT_LENGTHS = [1100, 650, 450];
const SHORT_EXCERPT = 300;

function dedented(code: string): string {
  return code.replace(new RegExp(`^${/^[ \t]*/.exec(code)?.[0]}`, "gm"), "");
}

/** A line that says where the hit is, and the passage below it. */
export function renderHit(hit: Hit, terms: ReadonlyMap<string, number>): string {
  const { match } = hit;
  const { text, passages } = match.source.collection.store.passages(match.part);
  const passage = passages[hit.passage];
  if (!passage)
    throw new FerruleError("conflict", `${exactName(match.id)} changed during the search`, "Search again");
  const { anchor, place, trail, start, end } = passage;
  const fragment = anchor ?? place;
  const header = [
    exactName(match.id) + (fragment ? `#${fragment}` : "") + (anchor && place ? ` (#${place})` : ""),
    // A symbol's anchor already names its class.
    [match.title, ...(hit.symbol ? [] : trail)].filter(Boolean).join(" > "),
    match.warning,
    hit.copies.length > 0 && `also in ${firstFew(hit.copies.map(exactName), 5)}`,
  ];
  const room = EXCERPT_LENGTHS[hit.position] ?? SHORT_EXCERPT;
  // `interface Options {` says nothing without its first members.
  const members = hit.symbol
    ? passages.filter(
        (next) => next.start >= end && next.end - start <= room && next.anchor?.startsWith(`${anchor}.`),
      )
    : [];
  const body = hit.symbol ? dedented(text.slice(start, members.at(-1)?.end ?? end)) : text.slice(start, end);
  const shown = excerpt(readableText(body, passage), passage, terms, room);
  return header.filter(Boolean).join(" | ") + (shown && `\n${quoteVerbatim(shown)}`);
}
