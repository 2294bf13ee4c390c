import { isFerruleError } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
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

type Kind = Conversation["kind"];

export interface Searched {
  hits: Awaited<ReturnType<typeof locateMatches>>;
  /** The kinds of conversation in which every new message was found, so that one without a hit has no news. */
  complete: readonly Kind[];
  requests: number;
}

interface Result {
  /** Also those from a little before the period. */
  matches: Match[];
  reachedStart: boolean;
}

export const NOT_SEARCHED: Searched = { hits: [], complete: [], requests: 0 };

/**
 * Finds where the news is. Slack has no public method for that, and asking each conversation would pass its rate
 * limits. Search merges matches that are close together, so the conversations are read afterwards.
 */
export async function searchNews(
  context: Context,
  since: number,
  finding: Promise<InboxOwner>,
): Promise<Searched> {
  let requests = 0;
  const found: Match[] = [];

  /** With `what`, the reply says so if the search fails or does not reach the start of the period. */
  async function search(terms: string, what?: string, from = since): Promise<Result> {
    // `after:` leaves out its own day, which is in the user's time zone.
    const day = new Date(Math.max(0, from - 2 * DAY_MICROS) / 1000).toISOString().slice(0, 10);
    const request = { query: `${terms} after:${day}`.trim(), newestFirst: true, count: PAGE };
    const matches: Match[] = [];
    let token: SearchToken | undefined;
    try {
      for (let pages = from === since ? PAGES : 1; pages > 0; pages--) {
        requests++;
        const { items, next } = await fetchMatches(context, "messages", request, token);
        const inPeriod = items.filter(({ ts }) => microsOf(ts) >= from);
        matches.push(...items);
        found.push(...inPeriod);
        if (!next || inPeriod.length < items.length) return { matches, reachedStart: true };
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
    return { matches, reachedStart: false };
  }

  async function searchByIds() {
    const { id, groups } = await finding;
    if (groups.length > MAX_GROUPS) {
      const what = `the search for mentions of ${groups.length - MAX_GROUPS} of your groups`;
      context.leftOut(what, `only the ${MAX_GROUPS} smallest are searched`, "Use slack_search");
    }
    const mentions = [`<@${id}>`, ...groups.slice(0, MAX_GROUPS).map((group) => `<!subteam^${group}>`)];
    await Promise.all([
      ...mentions.map((term) => search(term, "mentions")),
      search(`from:<@${id}>`, undefined, since - MY_THREADS_DAYS * DAY_MICROS),
    ]);
    return id;
  }

  const [everything, toMe, me] = await Promise.all([search(""), search("to:me", "DMs"), searchByIds()]);
  let hits = await locateMatches(context, found);

  /**
   * Slack answers a query that it does not understand with no hits, and does not document these queries. So a
   * search is trusted only if it found something, and found every conversation in which another search found news.
   */
  function covered({ matches, reachedStart }: Result, ...kinds: Kind[]): Kind[] {
    const ids = new Set(matches.map(({ channel }) => channel?.id));
    const missed = hits.some(
      ({ conversation: { id, kind }, message: { user, ts } }) =>
        kinds.includes(kind) && user !== me && microsOf(ts) >= since && !ids.has(id),
    );
    return reachedStart && ids.size > 0 && !missed ? kinds : [];
  }

  const complete = covered(everything, "channel", "im", "mpim");
  if (complete.length === 0 && toMe.reachedStart) {
    // Group DMs are not messages "to" anyone.
    const dms = await search("is:dm", "group DMs");
    hits = await locateMatches(context, found);
    complete.push(...covered(toMe, "im"), ...covered(dms, "im", "mpim"));
  }
  if (!complete.includes("channel"))
    context.leftOut(
      "perhaps replies to old threads and mentions in other people's threads",
      "since search did not give every new message",
      "slack_read checks a channel",
    );
  return { hits, complete, requests };
}
