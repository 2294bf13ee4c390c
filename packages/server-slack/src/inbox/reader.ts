import { count } from "@ferrule/core";
import { reportFailure } from "../api/errors.ts";
import { endOfTime, isReply, microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import type { Context } from "../define.ts";
import { describe } from "../directory/conversation.ts";
import { fetchPage } from "../directory/messages.ts";
import { refOf } from "../directory/reference.ts";
import type { InboxOwner, News } from "./news.ts";

const HISTORY = 200;
const THREAD = 300;
const ROUNDS = 3;

/** Fetches read positions, history and threads, within a number of requests. */
export class NewsReader {
  /** Conversations whose history could not be fetched. */
  readonly failed: News[] = [];
  /** Channels that got no history, since all their search hits were read. */
  readonly skipped: News[] = [];
  hasError = false;
  readonly #context: Context;
  readonly #since: number;
  readonly #threads = new Set<string>();
  #left: number;

  constructor(context: Context, { since }: InboxOwner, requests: number) {
    this.#context = context;
    this.#since = since;
    this.#left = requests;
  }

  /** Takes from the front of `others` as many as the requests allow. */
  async read(pressing: readonly News[], others: News[], hasAllHits: boolean): Promise<void> {
    await Promise.all(pressing.map((news) => this.#history(news)));
    // A request is counted when it starts, so these come before the others'.
    const details = Promise.all([
      ...pressing.map((news) => this.#replies(news, this.missingThreads(news))),
      ...pressing.map((news) => this.#lastRead(news)),
    ]);
    const checked = [...pressing];
    const readOthers = async () => {
      for (let round = 0; round < ROUNDS; round++) {
        // Each may need both a read position and a history.
        const list = others.splice(0, Math.floor(this.#left / (this.#isBot ? 1 : 2)));
        checked.push(...list);
        await this.#readOthers(list, hasAllHits && others.length > 0);
      }
    };
    await Promise.all([details, readOthers()]);

    const withHistory = checked.filter((news) => news.history && news.conversation.member);
    await Promise.all(withHistory.map((news) => this.#replies(news, news.unknownThreads())));
    const unknown = withHistory.flatMap((news) => news.unknownThreads()).length;
    if (unknown > 0)
      this.#context.leftOut(
        `new replies in ${count(unknown, "old thread")}`,
        "which may be yours",
        "Use slack_search",
      );
  }

  /** With `skipsRead`, a channel that has been read up to its last search hit gets no history. */
  async #readOthers(list: readonly News[], skipsRead: boolean): Promise<void> {
    await Promise.all(
      list.map(async (news) => {
        const isRead = (message: Message) =>
          !isReply(message) && microsOf(message.ts) <= (news.lastRead ?? 0);
        const hasNews = news.incoming.length > 0;
        const position = hasNews ? this.#lastRead(news) : undefined;
        if (skipsRead) await position;
        if (skipsRead && hasNews && news.incoming.every(isRead)) return void this.skipped.push(news);
        await Promise.all([position, this.#history(news)]);
        if (!news.history) this.failed.push(news);
        else if (!hasNews && news.incoming.length > 0) await this.#lastRead(news);
      }),
    );
    await Promise.all(list.map((news) => this.#replies(news, this.missingThreads(news))));
    this.failed.push(...list.filter((news) => news.history && this.missingThreads(news).length > 0));
  }

  missingThreads(news: News): string[] {
    return [...news.threads().keys()].filter((ts) => !this.#threads.has(news.conversation.id + ts));
  }

  get #isBot(): boolean {
    return this.#context.accounts[0].role === "bot";
  }

  async #request<T>(what: string, send: () => Promise<T>): Promise<T | undefined> {
    if (this.#left <= 0) return undefined;
    this.#left--;
    return send().catch((error) => {
      this.hasError = true;
      return reportFailure(this.#context, what, error);
    });
  }

  async #lastRead(news: News): Promise<void> {
    const { id, member, account } = news.conversation;
    if (this.#isBot || !member) return;
    if (this.#left <= 0)
      this.#context.leftOut(
        "whether you have read some of these",
        "to stay within Slack's rate limits",
        "Give a later since",
      );
    const info = await this.#request("some read positions", () => account.conversation(id, { fresh: true }));
    if (info?.lastRead) news.lastRead = microsOf(info.lastRead);
  }

  async #history(news: News): Promise<void> {
    const span = { from: 0, before: endOfTime(), limit: HISTORY };
    const page = await this.#request("some conversations", () =>
      fetchPage(this.#context, news.conversation, span),
    );
    if (!page) return;
    news.add(page.messages);
    news.history = { oldest: microsOf(page.messages[0]?.ts ?? "0"), isCut: !!page.next };
    if (page.next && news.history.oldest > this.#since) {
      const title = await describe(this.#context, news.conversation);
      this.#context.leftOut(title, `checked only in the latest ${HISTORY} messages`, "Use slack_read");
    }
  }

  async #replies(news: News, parents: readonly string[]): Promise<void> {
    const threads = news.threads();
    const loads = parents.map(async (ts) => {
      // A thread comes from its start, so a long one is asked for from the start of the period.
      const isLong = (threads.get(ts)?.[0]?.reply_count ?? THREAD) >= THREAD;
      const span = { from: isLong ? this.#since : 0, before: endOfTime(), limit: THREAD };
      const page = await this.#request("some threads", () =>
        fetchPage(this.#context, news.conversation, span, ts),
      );
      if (!page) return;
      this.#threads.add(news.conversation.id + ts);
      news.add(page.messages);
      if (page.next)
        this.#context.leftOut(
          `later replies to ${refOf(news.conversation, ts)}`,
          "too many to check",
          "Use slack_read",
        );
    });
    await Promise.all(loads);
  }
}
