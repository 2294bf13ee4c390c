import { exactName, FerruleError, quoteVerbatim } from "@ferrule/core";
import { firstFew } from "../sources/selection.ts";
import { excerpt, readableText } from "./excerpt.ts";
import type { Hit } from "./rank.ts";

// Shares of the first hit's score. A strong hit gets its whole passage, and a weak one only its heading.
const STRONG = 0.8;
const WEAK = 0.7;
const WHOLE_PASSAGE = 2000;
const SHORT_EXCERPT = 350;
// Characters of whole passages in one reply, for each hit that it may hold.
const ROOM_PER_HIT = 400;

function dedented(code: string): string {
  return code.replace(new RegExp(`^${/^[ \t]*/.exec(code)?.[0]}`, "gm"), "");
}

/** Makes the function that renders one reply's hits, best first. It shows more of the stronger ones. */
export function hitRenderer(
  terms: ReadonlyMap<string, number>,
  limit: number,
  isWeak: boolean,
): (hit: Hit) => string {
  let best: number | undefined;
  let room = Math.max(WHOLE_PASSAGE, isWeak ? 0 : limit * ROOM_PER_HIT);
  return (hit) => {
    best ??= hit.score;
    const strongLength = Math.max(SHORT_EXCERPT, Math.min(WHOLE_PASSAGE, room));
    const length = hit.score >= best * STRONG ? strongLength : hit.score >= best * WEAK ? SHORT_EXCERPT : 0;
    const text = renderHit(hit, terms, length);
    room -= text.length;
    return text;
  };
}

/** Renders a line that says where the hit is, and about `length` characters of its passage. */
function renderHit(hit: Hit, terms: ReadonlyMap<string, number>, length: number): string {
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
    [match.title, ...(hit.isSymbol ? [] : trail)].filter(Boolean).join(" > "),
    match.warning,
    hit.copies.length > 0 && `also in ${firstFew(hit.copies.map(exactName), 5)}`,
  ];
  const hasHeading = !!match.title || trail.length > 0;
  const room = length || (hasHeading ? 0 : SHORT_EXCERPT / 2);
  // `interface Options {` says nothing without its first members.
  const members = hit.isSymbol
    ? passages.filter(
        (next) => next.start >= end && next.end - start <= room && next.anchor?.startsWith(`${anchor}.`),
      )
    : [];
  const body = hit.isSymbol
    ? dedented(text.slice(start, members.at(-1)?.end ?? end))
    : text.slice(start, end);
  const shown = room > 0 ? excerpt(readableText(body, passage), passage, terms, room) : "";
  return header.filter(Boolean).join(" | ") + (shown && `\n${quoteVerbatim(shown)}`);
}
