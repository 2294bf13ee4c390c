import { type Entry, early, type Page, stream } from "@ferrule/core";
import { isPassing } from "../api/errors.ts";
import { type Conversation, describe } from "../directory/conversation.ts";
import { linkPrefix } from "../directory/reference.ts";
import { joined } from "../render/nodes.ts";
import type { Rows } from "../render/rows.ts";
import { type Bookmark, packBookmark, unpackBookmark } from "./bookmark.ts";
import { itemsOf } from "./items.ts";
import { costOf, type Reading } from "./reading.ts";
import { refetch, type Scan, scan } from "./scan.ts";
import { type Spot, Timeline } from "./timeline.ts";

/** A channel or DM over the period, oldest first. */
export function readConversation(reading: Reading, conversation: Conversation): Page {
  const { period, end } = reading;

  async function open(before: number) {
    const found = await scan(reading, conversation, before);
    const timeline = new Timeline(reading, conversation, found.since);
    const segments = found.segments.map(({ messages }) => itemsOf(messages, found.since));
    const items = segments.flat();
    reading.ahead -= items.reduce((sum, { message }) => sum + costOf(message), 0);
    if (reading.ahead > 0) void timeline.prepare(items);
    return { found, timeline, segments };
  }
  const opening = reading.ahead > 0 ? early(open(end)) : undefined;

  const scanFrom = (earlier: number): Bookmark => ({
    since: period.since ?? 0,
    earlier,
    stops: [],
    spot: [0, 0],
  });

  return stream<string>(async function* (from): AsyncGenerator<Entry> {
    const start = from ? unpackBookmark(reading, from) : scanFrom(end);
    let { since, earlier, stops, spot } = start;
    const isFresh = stops.length === 0;
    const [opened, rows, title] = await Promise.all([
      isFresh ? (opening ?? open(earlier)) : undefined,
      reading.rows,
      describe(reading.context, conversation),
    ]);
    const when = (micros: number) => rows.clock.dateTime(micros / 1000);
    const span = [
      period.since !== undefined && `since ${when(period.since)}`,
      !!period.until && `until ${when(end)}`,
    ];
    const heading = `${joined([title, joined(span, " ")], ", ")} (${rows.clock.zone})`;
    if (opened) {
      const { found } = opened;
      [since, earlier] = [found.since, found.reached > found.since ? found.reached : 0];
      stops = found.segments.map(({ before }) => before);
      const content = introduction(reading, conversation, found, rows, opened.segments.flat().length === 0);
      yield {
        content,
        headings: [heading],
        rest: () => ({ at: packBookmark(reading, start), left: `the messages of ${title}` }),
      };
    }

    const timeline = opened?.timeline ?? new Timeline(reading, conversation, since, spot);
    const restAt =
      (index: number, at: Spot, why = "") =>
      () => ({
        at: packBookmark(reading, { since, earlier, stops: stops.slice(index), spot: at }),
        left: `${title} from ${when(at[0])} on${why}`,
      });
    let shown = isFresh;
    for (const [index, before] of stops.entries()) {
      if (index > 0) timeline.next = spot = [stops[index - 1] as number, 0];
      try {
        const items =
          opened?.segments[index] ?? itemsOf(await refetch(reading, conversation, spot[0], before), since);
        for await (const line of timeline.lines(items)) {
          shown = true;
          const headings = [heading, ...(line.headings ?? [])];
          yield { content: line.content, headings, rest: restAt(index, line.spot) };
        }
      } catch (error) {
        if (!shown || !isPassing(error)) throw error;
        return yield { rest: restAt(index, timeline.next, ` (${error.what})`) };
      }
    }
    if (earlier)
      yield {
        rest: () => ({
          at: packBookmark(reading, scanFrom(earlier)),
          left: `${title} before ${when(earlier)}`,
        }),
      };
    else if (!shown) yield { content: "Nothing more.", headings: [heading], rest: restAt(0, spot) };
  });
}

function introduction(
  { period }: Reading,
  conversation: Conversation,
  found: Scan,
  rows: Rows,
  isEmpty: boolean,
) {
  const reached = rows.clock.dateTime(found.reached / 1000);
  let coverage = `Older threads checked back to ${reached.slice(0, found.exhausted ? 10 : 16)}.`;
  if (period.since === undefined) coverage = found.exhausted ? "" : "Latest messages only; since gives more.";
  else if (found.reached > found.since)
    coverage = `Slack gave only the part from ${reached}; the earlier part follows it.`;
  return joined(
    [
      isEmpty && "No messages.",
      coverage,
      found.planLimited && "The workspace's plan hides older messages.",
      !isEmpty && `Permalink: ${linkPrefix(rows.us.url, conversation)}<a ref's last 16 digits>`,
    ],
    " ",
  );
}
