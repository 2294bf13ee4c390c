import { type Entry, early } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { isSlackError } from "../api/errors.ts";
import { instantOf, microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import { refOf } from "../directory/reference.ts";
import { describeJoins, hasRepliesSince, type Item, namedIn } from "./items.ts";
import { Replies, repliesNote, replyRow } from "./replies.ts";
import { chunksOf, costOf, type ReadState } from "./state.ts";

/** A message's time and, inside its thread, the next reply's. */
export type TimelinePosition = readonly [message: number, reply: number];

export interface Line extends Pick<Entry, "content" | "headings"> {
  position: TimelinePosition;
}

/** Turns a conversation's items into rows with their threads inline, fetching a reply's worth at a time. */
export class Timeline {
  /** Where to go on if a request fails now. */
  next: TimelinePosition;
  readonly #state: ReadState;
  readonly #conversation: Conversation;
  readonly #since: number;
  readonly #start: TimelinePosition;
  readonly #threads = new Map<string, Replies>();

  constructor(state: ReadState, conversation: Conversation, since: number, start: TimelinePosition = [0, 0]) {
    this.#state = state;
    this.#conversation = conversation;
    this.#since = since;
    this.next = this.#start = start;
  }

  /** Starts the requests for these items' threads and names, all at once. */
  prepare(items: readonly Item[]): Promise<void> {
    for (const { message } of items) early(Promise.resolve(this.#threadOf(message)?.first()));
    return this.#state.names.load(items.flatMap(namedIn));
  }

  async *lines(items: readonly Item[]): AsyncGenerator<Line> {
    for (const run of chunksOf(items, this.#state.context.budget, ({ message }) => costOf(message))) {
      await this.prepare(run);
      for (const item of run) yield* this.#linesOf(item);
    }
  }

  async *#linesOf({ message, moves }: Item): AsyncGenerator<Line> {
    const format = await this.#state.format;
    const [at, instant] = [microsOf(message.ts), instantOf(message.ts)];
    const ref = refOf(this.#conversation, message.ts);
    const headings = [format.clock.day(instant)];
    const time = format.clock.time(instant, instant);
    if (moves)
      return yield { content: `${time} ${describeJoins(moves, format)}`, headings, position: [at, 0] };

    this.next = [at, this.#resumedAt(message)];
    const thread = this.#threadOf(message);
    // A thread can be deleted between two requests.
    const shown = await (thread?.count() ?? Promise.resolve(0)).catch((error) =>
      isSlackError(error, "thread_not_found") ? 0 : Promise.reject(error),
    );
    if (this.#resumedAt(message)) headings.push(`Thread of ${ref}, continued`);
    else if (at >= this.#since || shown !== 0 || thread?.isRefused) {
      const parent = message.thread_ts !== message.ts && message.thread_ts;
      const notes = [
        at < this.#since && "before the period",
        !!parent && `reply to ${refOf(this.#conversation, parent)}`,
        repliesNote(message, shown),
      ];
      yield { content: format.row(message, time, ref, notes), headings, position: [at, 0] };
      this.next = [at, at + 1];
    }
    if (!thread || shown === 0) return;
    for await (const reply of thread) {
      const content = replyRow(format, this.#conversation, reply, message.ts);
      yield { content, headings, position: [at, microsOf(reply.ts)] };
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
      new Replies(this.#state, this.#conversation, ts, from, microsOf(ts) < this.#since);
    this.#threads.set(ts, thread);
    return thread;
  }
}
