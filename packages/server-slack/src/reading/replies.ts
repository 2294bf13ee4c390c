import type { Message } from "../api/types.ts";
import type { Conversation } from "../directory/conversation.ts";
import { refOf } from "../directory/reference.ts";
import { instantOf, type Rows } from "../render/rows.ts";
import type { Fetched } from "./messages.ts";
import { microsOf } from "./period.ts";
import { costOf, type Reading, runsOf } from "./reading.ts";
import { onlyEmptyPages } from "./scan.ts";

const PAGE = 300;
const MAX_REQUESTS = 50;

/** The replies of one thread from a given time on, fetched as they are needed. */
export class Replies {
  readonly #reading: Reading;
  readonly #fetch: (cursor?: string) => Promise<Fetched>;
  readonly #isWanted: (message: Message) => boolean;
  #first: Promise<Fetched> | undefined;

  constructor(
    reading: Reading,
    conversation: Conversation,
    ts: string,
    from: number,
    skipBroadcasts = false,
  ) {
    const span = { from, before: reading.end, limit: PAGE };
    this.#reading = reading;
    this.#fetch = (cursor) => reading.pages.fetch(conversation, { ...span, cursor }, ts);
    this.#isWanted = (message) =>
      message.ts !== ts &&
      microsOf(message.ts) >= from &&
      !(skipBroadcasts && message.subtype === "thread_broadcast");
  }

  /** The first page, with the parent. */
  first(): Promise<Fetched> {
    this.#first ??= this.#fetch().then((page) => {
      void this.#reading.names.learn(this.#runs(page)[0] ?? []);
      return page;
    });
    return this.#first;
  }

  /** How many there are, unless that takes more than one request to know. */
  async count(): Promise<number | undefined> {
    const { messages, next } = await this.first();
    return next ? undefined : messages.filter(this.#isWanted).length;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Message> {
    let page = await this.first();
    for (let request = 0; request < MAX_REQUESTS; request++) {
      for (const run of this.#runs(page)) {
        await this.#reading.names.learn(run);
        yield* run;
      }
      if (!page.next) return;
      page = await this.#fetch(page.next);
    }
    throw onlyEmptyPages();
  }

  #runs({ messages }: Fetched): Message[][] {
    return runsOf(messages.filter(this.#isWanted), this.#reading.context.budget, costOf);
  }
}

export function replyRow(rows: Rows, conversation: Conversation, reply: Message, beside: string, note = "") {
  const time = rows.clock.time(instantOf(reply.ts), instantOf(beside));
  return rows.row(reply, `+ ${time}`, refOf(conversation, reply.ts), [note]);
}

/** Says when a thread holds more than is shown below its parent. */
export function repliesNote({ reply_count: total = 0 }: Message, shown: number | undefined): string {
  if (shown === undefined) return `${total} replies in all`;
  return shown < total ? `${shown} of ${total} replies shown` : "";
}
