import type { Conversation } from "../api/account.ts";
import { reportFailure } from "../api/errors.ts";
import { instantOf, microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import { describe } from "../directory/conversation.ts";
import { type Fetched, isRefused } from "../directory/messages.ts";
import { refOf } from "../directory/reference.ts";
import type { Formatter } from "../render/formatter.ts";
import { emptyPagesError } from "./scan.ts";
import { chunksOf, costOf, type ReadState } from "./state.ts";

const PAGE = 300;
const MAX_REQUESTS = 50;

/** The replies of one thread from a given time on, fetched as they are needed. */
export class Replies {
  readonly #state: ReadState;
  readonly #fetch: (cursor?: string) => Promise<Fetched>;
  readonly #isWanted: (message: Message) => boolean;
  readonly #conversation: Conversation;
  /** True once Slack has refused the thread. It then has no replies here. */
  isRefused = false;
  #first: Promise<Fetched> | undefined;

  constructor(
    state: ReadState,
    conversation: Conversation,
    ts: string,
    from: number,
    skipBroadcasts = false,
  ) {
    const span = { from, before: state.end, limit: PAGE };
    this.#state = state;
    this.#conversation = conversation;
    this.#fetch = (cursor) => state.pages.fetch(conversation, { ...span, cursor }, ts);
    this.#isWanted = (message) =>
      message.ts !== ts &&
      microsOf(message.ts) >= from &&
      !(skipBroadcasts && message.subtype === "thread_broadcast");
  }

  /** The first page, with the parent. */
  first(): Promise<Fetched> {
    this.#first ??= this.#fetch()
      .catch(this.#refused)
      .then((page) => {
        void this.#state.names.load(this.#runs(page)[0] ?? []);
        return page;
      });
    return this.#first;
  }

  readonly #refused = async (error: unknown): Promise<Fetched> => {
    if (!isRefused(error)) throw error;
    this.isRefused = true;
    const { context } = this.#state;
    reportFailure(context, `the replies in ${await describe(context, this.#conversation)}`, error);
    return { messages: [], next: undefined, planLimited: false };
  };

  /** How many there are, unless that takes more than one request to know. */
  async count(): Promise<number | undefined> {
    const { messages, next } = await this.first();
    return next ? undefined : messages.filter(this.#isWanted).length;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Message> {
    let page = await this.first();
    for (let request = 0; request < MAX_REQUESTS; request++) {
      for (const run of this.#runs(page)) {
        await this.#state.names.load(run);
        yield* run;
      }
      if (!page.next) return;
      page = await this.#fetch(page.next);
    }
    throw emptyPagesError();
  }

  #runs({ messages }: Fetched): Message[][] {
    return chunksOf(messages.filter(this.#isWanted), this.#state.context.budget, costOf);
  }
}

export function replyRow(
  format: Formatter,
  conversation: Conversation,
  reply: Message,
  beside: string,
  note = "",
) {
  const time = format.clock.time(instantOf(reply.ts), instantOf(beside));
  return format.row(reply, `+ ${time}`, refOf(conversation, reply.ts), [note]);
}

/** Says when a thread holds more than is shown below its parent. */
export function repliesNote({ reply_count: total = 0 }: Message, shown: number | undefined): string {
  if (shown === undefined) return `${total} replies in all`;
  return shown < total ? `${shown} of ${total} replies shown` : "";
}
