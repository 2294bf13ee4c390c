import { type Entry, early, type Page, stream } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { isTemporary } from "../api/errors.ts";
import { describe } from "../directory/conversation.ts";
import { linkPrefix } from "../directory/reference.ts";
import type { Formatter } from "../render/formatter.ts";
import { joined } from "../render/nodes.ts";
import { type ConversationCursor, packCursor, unpackCursor } from "./cursor.ts";
import { itemsOf } from "./items.ts";
import { LOOK_BACK_DAYS, refetch, type Scan, scan } from "./scan.ts";
import { costOf, type ReadState } from "./state.ts";
import { Timeline, type TimelinePosition } from "./timeline.ts";

/** A channel or DM over the period, oldest first. If it is empty, `onEmpty` is called in place of a reply. */
export function readConversation(state: ReadState, conversation: Conversation, onEmpty?: () => void): Page {
  const { period, end } = state;

  async function open(before: number) {
    const found = await scan(state, conversation, before);
    const timeline = new Timeline(state, conversation, found.since);
    const segments = found.segments.map(({ messages }) => itemsOf(messages, found.since));
    const items = segments.flat();
    state.prefetchTokens -= items.reduce((sum, { message }) => sum + costOf(message), 0);
    if (state.prefetchTokens > 0) void timeline.prepare(items);
    return { found, timeline, segments };
  }
  const opening = state.prefetchTokens > 0 ? early(open(end)) : undefined;

  const scanFrom = (earlier: number): ConversationCursor => ({
    since: period.since ?? 0,
    earlier,
    stops: [],
    position: [0, 0],
  });

  return stream<string>(async function* (from): AsyncGenerator<Entry> {
    const start = from ? unpackCursor(state, from) : scanFrom(end);
    let { since, earlier, stops, position } = start;
    const isFresh = stops.length === 0;
    const [opened, format, title] = await Promise.all([
      isFresh ? (opening ?? open(earlier)) : undefined,
      state.format,
      describe(state.context, conversation),
    ]);
    const when = (micros: number) => format.clock.dateTime(micros / 1000);
    const span = [
      period.since !== undefined && `since ${when(period.since)}`,
      !!period.until && `until ${when(end)}`,
    ];
    const heading = `${joined([title, joined(span, " ")], ", ")} (${format.clock.zone})`;
    if (opened) {
      const { found } = opened;
      [since, earlier] = [found.since, found.reached > found.since ? found.reached : 0];
      stops = found.segments.map(({ before }) => before);
      const isEmpty = opened.segments.flat().length === 0;
      reportCoverage(state, title, found, format);
      if (isEmpty && !from && !earlier && onEmpty) return onEmpty();
      const content = introduction(conversation, found, format, isEmpty);
      yield {
        content,
        headings: [heading],
        rest: () => ({ at: packCursor(state, start), left: `the messages of ${title}` }),
      };
    }

    const timeline = opened?.timeline ?? new Timeline(state, conversation, since, position);
    const restAt =
      (index: number, at: TimelinePosition, why = "") =>
      () => ({
        at: packCursor(state, { since, earlier, stops: stops.slice(index), position: at }),
        left: `${title} from ${when(at[0])} on${why}`,
      });
    let shown = isFresh;
    for (const [index, before] of stops.entries()) {
      if (index > 0) timeline.next = position = [stops[index - 1] as number, 0];
      try {
        const items =
          opened?.segments[index] ?? itemsOf(await refetch(state, conversation, position[0], before), since);
        for await (const line of timeline.lines(items)) {
          shown = true;
          const headings = [heading, ...(line.headings ?? [])];
          yield { content: line.content, headings, rest: restAt(index, line.position) };
        }
      } catch (error) {
        if (!shown || !isTemporary(error)) throw error;
        return yield { rest: restAt(index, timeline.next, ` (${error.what})`) };
      }
    }
    if (earlier)
      yield {
        rest: () => ({
          at: packCursor(state, scanFrom(earlier)),
          left: `${title} before ${when(earlier)}`,
        }),
      };
    else if (!shown) yield { content: "Nothing more.", headings: [heading], rest: restAt(0, position) };
  });
}

function introduction(conversation: Conversation, found: Scan, format: Formatter, isEmpty: boolean) {
  return joined(
    [
      isEmpty && "No messages.",
      found.reached > found.since &&
        `Slack gave only the part from ${format.dateTime(found.reached / 1000)}; the earlier part follows it.`,
      !isEmpty && `Permalink: ${linkPrefix(format.us.url, conversation)}<ref's digits>`,
    ],
    " ",
  );
}

function reportCoverage({ context, period }: ReadState, title: string, found: Scan, format: Formatter): void {
  const reached = format.dateTime(found.reached / 1000);
  if (found.planLimited)
    context.leftOut(`older messages of ${title}`, "hidden by the workspace's plan", "A paid plan shows them");
  if (period.since === undefined) {
    if (!found.exhausted) context.leftOut(`${title} before ${reached}`, "not among the latest", "Give since");
  } else if (found.reached > 0 && found.reached <= found.since) {
    const age = found.exhausted ? `over ${LOOK_BACK_DAYS} days older` : `of ${title} from before ${reached}`;
    context.leftOut(`threads ${age}`, "unchecked", "Widen since");
  }
}
