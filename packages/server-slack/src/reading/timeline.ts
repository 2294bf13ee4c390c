import { type Entry, early } from "@ferrule/core";
import { isRefusal } from "../api/errors.ts";
import type { Message } from "../api/types.ts";
import type { Conversation } from "../directory/conversation.ts";
import { refOf } from "../directory/reference.ts";
import { instantOf } from "../render/rows.ts";
import { describeMoves, hasRepliesSince, type Item, namedIn } from "./items.ts";
import { microsOf } from "./period.ts";
import { costOf, type Reading, runsOf } from "./reading.ts";
import { Replies, repliesNote, replyRow } from "./replies.ts";

/** A message's time and, inside its thread, the next reply's. */
export type Spot = readonly [message: number, reply: number];

export interface Line extends Pick<Entry, "content" | "headings"> {
  spot: Spot;
}

/** Turns a conversation's items into rows with their threads inline, fetching a reply's worth at a time. */
export class Timeline {
  /** Where to go on if a request fails now. */
  next: Spot;
  readonly #reading: Reading;
  readonly #conversation: Conversation;
  readonly #since: number;
  readonly #start: Spot;
  readonly #threads = new Map<string, Replies>();

  constructor(reading: Reading, conversation: Conversation, since: number, start: Spot = [0, 0]) {
    this.#reading = reading;
    this.#conversation = conversation;
    this.#since = since;
    this.next = this.#start = start;
  }

  /** Starts the requests for these items' threads and names, all at once. */
  prepare(items: readonly Item[]): Promise<void> {
    for (const { message } of items) early(Promise.resolve(this.#threadOf(message)?.first()));
    return this.#reading.names.learn(items.flatMap(namedIn));
  }

  async *lines(items: readonly Item[]): AsyncGenerator<Line> {
    for (const run of runsOf(items, this.#reading.context.budget, ({ message }) => costOf(message))) {
      await this.prepare(run);
      for (const item of run) yield* this.#linesOf(item);
    }
  }

  async *#linesOf({ message, moves }: Item): AsyncGenerator<Line> {
    const rows = await this.#reading.rows;
    const [at, instant] = [microsOf(message.ts), instantOf(message.ts)];
    const ref = refOf(this.#conversation, message.ts);
    const headings = [rows.clock.day(instant)];
    const time = rows.clock.time(instant, instant);
    if (moves) return yield { content: `${time} ${describeMoves(moves, rows)}`, headings, spot: [at, 0] };

    this.next = [at, this.#resumedAt(message)];
    const thread = this.#threadOf(message);
    // A thread can be deleted between two requests.
    const shown = await (thread?.count() ?? Promise.resolve(0)).catch((error) =>
      isRefusal(error, "thread_not_found") ? 0 : Promise.reject(error),
    );
    if (this.#resumedAt(message)) headings.push(`Thread of ${ref}, continued`);
    else if (at >= this.#since || shown !== 0) {
      const parent = message.thread_ts !== message.ts && message.thread_ts;
      const notes = [
        at < this.#since && "before the period",
        !!parent && `reply to ${refOf(this.#conversation, parent)}`,
        repliesNote(message, shown),
      ];
      yield { content: rows.row(message, time, ref, notes), headings, spot: [at, 0] };
      this.next = [at, at + 1];
    }
    if (!thread || shown === 0) return;
    for await (const reply of thread) {
      const content = replyRow(rows, this.#conversation, reply, message.ts);
      yield { content, headings, spot: [at, microsOf(reply.ts)] };
      this.next = [at, microsOf(reply.ts) + 1];
    }
  }

  #resumedAt({ ts }: Message): number {
    return microsOf(ts) === this.#start[0] ? this.#start[1] : 0;
  }

  #threadOf(message: Message): Replies | undefined {
    const { ts } = message;
    if (!hasRepliesSince(message, this.#since)) return undefined;
    const from = Math.max(this.#since, this.#resumedAt(message));
    const thread =
      this.#threads.get(ts) ??
      new Replies(this.#reading, this.#conversation, ts, from, microsOf(ts) < this.#since);
    this.#threads.set(ts, thread);
    return thread;
  }
}
