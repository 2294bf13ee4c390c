import { exactName, FerruleError, quoteVerbatim } from "@ferrule/core";
import { someOf } from "../sources/scope.ts";
import { excerpt } from "./excerpt.ts";
import type { Hit } from "./rank.ts";

// The first hit is the likeliest answer, so it gets the most room.
const EXCERPT_LENGTHS = [1100, 650, 450];
const SHORT_EXCERPT = 300;

/** A line that says where the hit is, and the passage below it. */
export function renderHit(hit: Hit, terms: ReadonlyMap<string, number>): string {
  const { text, passages } = hit.source.collection.store.passages(hit.part);
  const passage = passages[hit.passage];
  if (!passage)
    throw new FerruleError("conflict", `${exactName(hit.id)} changed during the search`, "Search again");
  const { anchor, place, trail, start, end } = passage;
  const fragment = anchor ?? place;
  const header = [
    exactName(hit.id) + (fragment ? `#${fragment}` : "") + (anchor && place ? ` (#${place})` : ""),
    // A symbol's anchor already names its class.
    [hit.title, ...(hit.symbol ? [] : trail)].filter(Boolean).join(" > "),
    hit.warning,
    hit.copies.length > 0 && `also in ${someOf(hit.copies.map(exactName), 5)}`,
  ];
  const body = text.slice(start, end);
  // The header already shows the heading.
  const below = passage.mode ? body : body.replace(/^ {0,3}#{1,6} .*\n+/, "");
  const shown = excerpt(below, passage, terms, EXCERPT_LENGTHS[hit.position] ?? SHORT_EXCERPT);
  return header.filter(Boolean).join(" | ") + (shown && `\n${quoteVerbatim(shown)}`);
}
