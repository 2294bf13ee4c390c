import { LRUCache } from "lru-cache";
import type { Conversation } from "../api/account.ts";
import { microsOf } from "../api/timestamps.ts";
import type { Context } from "../define.ts";
import { type Fetched, fetchPage, type Span } from "../directory/messages.ts";

type CachedPage = Fetched & { from: number };

const cache = new LRUCache<string, CachedPage>({
  maxSize: 10_000,
  sizeCalculation: ({ messages }) => messages.length + 1,
  ttl: 60_000,
});

/**
 * Fetches messages for one read. Slack sends more than a reply can show, and allows few requests a minute, so the
 * rest is kept for that read's next reply. A new read always asks Slack.
 */
export class PageCache {
  readonly #context: Context;
  readonly #prefix: string;
  readonly #resumed: boolean;

  constructor(context: Context, began: number, { resumed }: { resumed: boolean }) {
    this.#context = context;
    this.#prefix = `${context.accounts[0].cacheKey},${began},`;
    this.#resumed = resumed;
    if (resumed) return;
    // The key holds the second in which a read began, so clear what another read cached in the same second.
    for (const key of [...cache.keys()]) if (key.startsWith(this.#prefix)) cache.delete(key);
  }

  async fetch(conversation: Conversation, span: Span, ts?: string): Promise<Fetched> {
    const { from, before, cursor } = span;
    const kept = this.#resumed && !cursor && cache.get(this.#key(conversation, before, ts));
    if (kept && kept.from <= from) {
      return {
        ...kept,
        messages: kept.messages.filter((item) => item.ts === ts || microsOf(item.ts) >= from),
      };
    }
    const page = await fetchPage(this.#context, conversation, span, ts);
    if (!cursor && !page.next) this.keep(conversation, span, page, ts);
    return page;
  }

  /** `page` must hold every message of the span. */
  keep(
    conversation: Conversation,
    { from, before }: Pick<Span, "from" | "before">,
    page: Fetched,
    ts?: string,
  ) {
    cache.set(this.#key(conversation, before, ts), { ...page, next: undefined, from });
  }

  #key({ id }: Conversation, before: number, ts: string | undefined): string {
    return this.#prefix + [id, before, ts].join();
  }
}
