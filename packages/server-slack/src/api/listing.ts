import { type Chunk, FerruleError, isFerruleError } from "@ferrule/core";
import { LRUCache } from "lru-cache";
import { isTemporary } from "./errors.ts";

export interface Listed<T> {
  items: readonly T[];
  /** Why the list is not whole. */
  gap?: FerruleError | undefined;
}

interface Progress<T> {
  items: T[];
  next: string | undefined;
  pages: number;
  started: number;
}

/** The 20 requests a minute that Slack allows a listing, and one to find its end. */
const PAGES_AT_ONCE = 21;
const MAX_ITEMS = 200_000;
const REFRESH_MS_PER_PAGE = 15_000;

/** Every account's lists, so that their memory has one bound however many callers there are. */
const lists = new LRUCache<symbol, Progress<unknown>>({
  maxSize: 2 * MAX_ITEMS,
  sizeCalculation: ({ items }) => items.length + 1,
});

/** A paged list, fetched when first needed. If a fetch is interrupted it says so, and the next goes on. */
export class Listing<T> {
  readonly #load: (cursor: string | undefined) => Promise<Chunk<T, string>>;
  readonly #lifetime: number;
  readonly #key = Symbol();
  #running: Promise<Listed<T>> | undefined;

  constructor(lifetimeMs: number, load: (cursor: string | undefined) => Promise<Chunk<T, string>>) {
    this.#lifetime = lifetimeMs;
    this.#load = load;
  }

  /** Gives the list. Pass `newerThan` after a miss, to fetch it again if the cached one is older than that time. */
  async get(newerThan = Number.NEGATIVE_INFINITY): Promise<Listed<T>> {
    if (this.#running) return this.#running;
    let progress = lists.get(this.#key) as Progress<T> | undefined;
    if (progress && performance.now() - progress.started > this.#lifetime) progress = undefined;
    if (progress && !progress.next) {
      // The longer the list, the less often a miss is worth fetching it again.
      if (newerThan - progress.started <= (progress.pages - 1) * REFRESH_MS_PER_PAGE)
        return { items: progress.items };
      progress = undefined;
    }
    this.#running = this.#advance(
      progress ?? { items: [], next: undefined, pages: 0, started: performance.now() },
    );
    return this.#running.finally(() => {
      this.#running = undefined;
    });
  }

  forget(): void {
    lists.delete(this.#key);
  }

  async #advance(progress: Progress<T>): Promise<Listed<T>> {
    const { items } = progress;
    for (let request = 0; request < PAGES_AT_ONCE && items.length < MAX_ITEMS; request++) {
      try {
        const chunk = await this.#load(progress.next);
        items.push(...chunk.items);
        progress.next = chunk.next || undefined;
        progress.pages++;
        // A copy, so that the cache measures it again.
        lists.set(this.#key, { ...progress });
      } catch (error) {
        if (!isFerruleError(error)) throw error;
        if (progress.next && !isTemporary(error)) this.forget();
        return { items, gap: error };
      }
      if (!progress.next) return { items };
    }
    const gap =
      items.length < MAX_ITEMS
        ? new FerruleError("rate_limited", "Slack lists only so many a minute", "Try again in a minute")
        : new FerruleError("too_large", `Only the first ${MAX_ITEMS} are listed`, "Give an id");
    return { items, gap };
  }
}

/** Follows a list's cursor for so many requests. `isCut` says that there was more. */
export async function fetchAll<T>(
  requests: number,
  load: (cursor: string | undefined) => Promise<Chunk<T, string>>,
) {
  const items: T[] = [];
  let cursor: string | undefined;
  for (let request = 0; request === 0 || (cursor && request < requests); request++) {
    const chunk = await load(cursor);
    items.push(...chunk.items);
    cursor = chunk.next;
  }
  return { items, isCut: !!cursor };
}
