import { count, early, type Page, stream } from "@ferrule/core";
import { isPassing } from "../api/errors.ts";
import { type Conversation, describe } from "../directory/conversation.ts";
import { permalink, type Reference, refOf } from "../directory/reference.ts";
import { instantOf } from "../render/rows.ts";
import { fetchMessage } from "./messages.ts";
import { microsOf } from "./period.ts";
import type { Reading } from "./reading.ts";
import { Replies, repliesNote, replyRow } from "./replies.ts";

/** The time of the next reply, or 0 for the parent, and how many replies came before it. */
type ThreadPosition = readonly [from: number, passed: number];

/** The whole thread that a message is in. */
export function readThread(
  reading: Reading,
  conversation: Conversation,
  reference: Reference & { ts: string },
): Page {
  const { ts, threadTs = ts, given } = reference;
  const since = reading.period.since ?? 0;

  async function open(parentTs: string, from: number, mayClimb = true) {
    const replies = new Replies(reading, conversation, parentTs, Math.max(from, since));
    const { messages } = await replies.first();
    const parent =
      messages.find((message) => message.ts === parentTs) ??
      (await fetchMessage(reading.context, conversation, parentTs));
    // Only the answer shows that a ref was a reply's.
    if (mayClimb && parent.thread_ts && parent.thread_ts !== parentTs)
      return open(parent.thread_ts, from, false);
    await reading.names.learn([parent]);
    return { parent, replies };
  }
  const opening = reading.ahead > 0 ? early(open(threadTs, 0)) : undefined;

  return stream<ThreadPosition>(async function* (position) {
    let [from, passed] = position ?? [0, 0];
    const [{ parent, replies }, rows, title] = await Promise.all([
      opening ?? open(threadTs, from),
      reading.rows,
      describe(reading.context, conversation),
    ]);
    const link = /^<?http/i.test(given) ? "" : ` ${permalink(rows.us.url, conversation, ts, parent.ts)}`;
    const headings = [`${title}, ${rows.clock.day(instantOf(parent.ts))} (${rows.clock.zone})${link}`];
    const restAt = (at: ThreadPosition, why = "") => {
      const left = count(Math.max(1, (parent.reply_count ?? 0) - at[1]), "reply");
      return () => ({ at, left: (since ? "later replies" : left) + why });
    };
    let shown = from === 0;
    if (from === 0) {
      const time = rows.clock.time(instantOf(parent.ts), instantOf(parent.ts));
      const notes = [repliesNote(parent, await replies.count())];
      yield {
        content: rows.row(parent, time, refOf(conversation, parent.ts), notes),
        headings,
        rest: restAt([0, 0]),
      };
    }
    try {
      for await (const reply of replies) {
        const content = replyRow(
          rows,
          conversation,
          reply,
          parent.ts,
          reply.ts === ts ? "the one asked for" : "",
        );
        yield { content, headings, rest: restAt([microsOf(reply.ts), passed++]) };
        [from, shown] = [microsOf(reply.ts) + 1, true];
      }
    } catch (error) {
      if (!shown || !isPassing(error)) throw error;
      yield { rest: restAt([from || 1, passed], ` (${error.what})`) };
    }
  });
}
