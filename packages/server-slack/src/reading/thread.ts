import { count, early, type Page, stream } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { isTemporary, reportFailure } from "../api/errors.ts";
import { byTime, instantOf, microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import { describe } from "../directory/conversation.ts";
import { fetchMessage, fetchNeighbours } from "../directory/messages.ts";
import { permalink, type Reference, refOf } from "../directory/reference.ts";
import { Replies, repliesNote, replyRow } from "./replies.ts";
import type { ReadState } from "./state.ts";

/** The time of the next reply, or 0 for the parent, and how many replies came before it. */
type ThreadPosition = readonly [from: number, passed: number];

const NEIGHBOURS = 3;
const ASKED_FOR = "the one asked for";

function neighboursOf(
  { context }: ReadState,
  conversation: Conversation,
  { ts }: Message,
): Promise<Message[]> {
  return fetchNeighbours(context, conversation, ts, NEIGHBOURS).catch(
    (error) => reportFailure(context, "the messages around it", error) ?? [],
  );
}

/** Reads the whole thread that a message is in. A message in no thread comes with its neighbours. */
export function readThread(
  state: ReadState,
  conversation: Conversation,
  reference: Reference & { ts: string },
): Page {
  const { ts, threadTs = ts, given } = reference;
  const since = state.period.since ?? 0;

  async function open(parentTs: string, from: number, mayBeReply = true) {
    const replies = new Replies(state, conversation, parentTs, Math.max(from, since));
    const { messages } = await replies.first();
    const parent =
      messages.find((message) => message.ts === parentTs) ??
      (await fetchMessage(state.context, conversation, parentTs));
    // A ref does not say whether it names a reply. If it does, open its parent.
    if (mayBeReply && parent.thread_ts && parent.thread_ts !== parentTs)
      return open(parent.thread_ts, from, false);
    const isAlone = !parent.reply_count && !parent.thread_ts;
    const around = isAlone ? await neighboursOf(state, conversation, parent) : [];
    await state.names.load([parent, ...around]);
    return { parent, replies, around };
  }
  const opening = state.prefetchTokens > 0 ? early(open(threadTs, 0)) : undefined;

  return stream<ThreadPosition>(async function* (position) {
    let [from, passed] = position ?? [0, 0];
    const [{ parent, replies, around }, format, title] = await Promise.all([
      opening ?? open(threadTs, from),
      state.format,
      describe(state.context, conversation),
    ]);
    const link = /^<?http/i.test(given) ? "" : ` ${permalink(format.us.url, conversation, ts, parent.ts)}`;
    const headings = [`${title}, ${format.clock.day(instantOf(parent.ts))} (${format.clock.zone})${link}`];
    if (around.length > 0) {
      const row = (message: Message) => {
        const time = format.clock.time(instantOf(message.ts), instantOf(ts));
        const notes = [
          message === parent && ASKED_FOR,
          !!message.reply_count && count(message.reply_count, "reply"),
        ];
        return format.row(message, time, refOf(conversation, message.ts), notes);
      };
      const messages = [parent, ...around].sort(byTime).filter((message) => microsOf(message.ts) >= from);
      for (const message of messages) {
        const rest = () => ({ at: [microsOf(message.ts), 0], left: "the messages around it" });
        yield { content: row(message), headings, rest };
      }
      return;
    }
    const restAt = (at: ThreadPosition, why = "") => {
      const left = count(Math.max(1, (parent.reply_count ?? 0) - at[1]), "reply");
      return () => ({ at, left: (since ? "later replies" : left) + why });
    };
    let shown = from === 0;
    if (from === 0) {
      const time = format.clock.time(instantOf(parent.ts), instantOf(parent.ts));
      const notes = [repliesNote(parent, await replies.count())];
      yield {
        content: format.row(parent, time, refOf(conversation, parent.ts), notes),
        headings,
        rest: restAt([0, 0]),
      };
    }
    try {
      for await (const reply of replies) {
        const content = replyRow(format, conversation, reply, parent.ts, reply.ts === ts ? ASKED_FOR : "");
        yield { content, headings, rest: restAt([microsOf(reply.ts), passed++]) };
        [from, shown] = [microsOf(reply.ts) + 1, true];
      }
    } catch (error) {
      if (!shown || !isTemporary(error)) throw error;
      yield { rest: restAt([from || 1, passed], ` (${error.what})`) };
    }
  });
}
