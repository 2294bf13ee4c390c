import { isFerruleError } from "@ferrule/core";
import { reportFailure } from "../api/errors.ts";
import { microsOf } from "../api/timestamps.ts";
import type { Context } from "../define.ts";
import { fetchMatches, locateMatches, type Match, type SearchToken } from "../finding/matches.ts";
import type { InboxOwner } from "./news.ts";

const DAY_MICROS = 86_400e6;
const PAGE = 100;
const PAGES = 2;
const MAX_GROUPS = 5;
/** How far before the period to look for the threads that the owner wrote in. */
const MY_THREADS_DAYS = 30;

export interface Searched {
  hits: Awaited<ReturnType<typeof locateMatches>>;
  /** True if every message of the period was found, so that a conversation without a hit has no news. */
  isComplete: boolean;
  /** True if that holds for DMs at least. */
  hasAllDms: boolean;
  requests: number;
}

export const NOT_SEARCHED: Searched = { hits: [], isComplete: false, hasAllDms: false, requests: 0 };

/**
 * Finds where the news is. Slack has no public method for that, and asking each conversation would pass its rate
 * limits. Search merges matches that are close together, so the conversations are read afterwards.
 */
export async function searchNews(
  context: Context,
  since: number,
  owner: Promise<InboxOwner>,
): Promise<Searched> {
  let requests = 0;
  const found = new Map<string, Match[]>();

  /** Says whether it reached the start of the period. With `what`, the reply says so if it did not. */
  async function search(terms: string, what?: string, from = since): Promise<boolean> {
    // `after:` leaves out its own day, which is in the user's time zone.
    const day = new Date(Math.max(0, from - 2 * DAY_MICROS) / 1000).toISOString().slice(0, 10);
    const request = { query: `${terms} after:${day}`.trim(), newestFirst: true, count: PAGE };
    let token: SearchToken | undefined;
    try {
      for (let pages = from === since ? PAGES : 1; pages > 0; pages--) {
        requests++;
        const { items, next } = await fetchMatches(context, "messages", request, token);
        const inPeriod = items.filter(({ ts }) => microsOf(ts) >= from);
        found.set(terms, [...(found.get(terms) ?? []), ...inPeriod]);
        if (!next || inPeriod.length < items.length) return true;
        token = next;
      }
      if (what)
        context.leftOut(
          `the earliest ${what}`,
          "too many to search",
          "Give a later since, or use slack_search",
        );
    } catch (error) {
      if (what || !isFerruleError(error)) reportFailure(context, `the search for ${what}`, error);
    }
    return false;
  }

  async function searchMentions() {
    const { id, groups } = await owner;
    if (groups.length > MAX_GROUPS) {
      const what = `the search for mentions of ${groups.length - MAX_GROUPS} of your groups`;
      context.leftOut(what, `only the ${MAX_GROUPS} smallest are searched`, "Use slack_search");
    }
    const terms = [`<@${id}>`, ...groups.slice(0, MAX_GROUPS).map((group) => `<!subteam^${group}>`)];
    await Promise.all(terms.map((term) => search(term, "mentions")));
  }

  const [reachedStart, foundDms] = await Promise.all([
    search(""),
    search("to:me", "DMs"),
    search("from:me", undefined, since - MY_THREADS_DAYS * DAY_MICROS),
    searchMentions(),
  ]);
  const matches = () => [...found.values()].flat();
  // A search for everything that finds nothing, while another finds something, has not worked.
  const foundAll =
    reachedStart && (!!found.get("")?.length || matches().every(({ ts }) => microsOf(ts) < since));
  // Group DMs are not messages "to" anyone.
  const hasAllDms = foundAll || (foundDms && (await search("is:dm", "group DMs")));
  return { hits: await locateMatches(context, matches()), isComplete: foundAll, hasAllDms, requests };
}
