import { fingerprint, type Position, relocate } from "./cursor.ts";
import { toFerruleError } from "./error.ts";
import { count } from "./format.ts";
import { type Entry, type Page, stream, textEntry } from "./page.ts";

export interface ListOptions<T> {
  /** What one item is called in the `More:` line. */
  noun?: string;
  /** The reply when there are no items. */
  empty?: string;
  /** Items a reply, where fewer than would fit are enough. */
  limit?: number;
  /** A line printed above each run of items that share it. */
  heading?: (item: T) => string;
  /** Identifies an item when the list shifts between pages. By default, its rendered text. */
  key?: (item: T) => string;
}

type Render<T> = (item: T, index: number) => string;
type ListPosition = readonly [index: number, fingerprint: string];

/** Makes a list pageable. Items past the end of the reply are not rendered. */
export function page<T>(items: readonly T[], render: Render<T>, options: ListOptions<T> = {}): Page {
  const { noun = "item", empty, limit = Number.POSITIVE_INFINITY, heading, key } = options;
  const keyAt = (index: number) => (key ?? render)(items[index] as T, index);
  return stream<ListPosition>(function* (from) {
    const start = from ? relocate(items.length, keyAt, ...from) : 0;
    if (items.length === 0 && empty) yield textEntry(empty);
    for (let index = start; index < items.length; index++) {
      const item = items[index] as T;
      const rest = () => ({
        at: [index, fingerprint(keyAt(index))],
        left: count(items.length - index, noun),
      });
      if (index - start >= limit) return yield { rest };
      yield { content: render(item, index), headings: heading && [heading(item)], rest };
    }
  });
}

/** A list as a JSON resource, `{ [name]: [...], "next": "<uri>" }`, each part of which is valid JSON. */
export function jsonList<T>(name: string, items: readonly T[], key?: (item: T) => string): Page {
  return { ...page(items, (item) => JSON.stringify(item), { key }), jsonKey: name };
}

/** One page of an upstream API. */
export interface Chunk<T, Token> {
  items: readonly T[];
  /** The token of the next page, if there is one. */
  next?: Token | undefined;
  /** How many items all pages hold together, if the service says. */
  total?: number | undefined;
}

export interface UpstreamOptions<T> extends ListOptions<T> {
  /** Upstream pages fetched for one reply, at most. */
  requests?: number;
}

type UpstreamPosition<Token> = readonly [token: Token | null, passed: number, within: ListPosition | null];

/**
 * Makes a paged API pageable. A cursor resumes at the upstream page where the reply ended. If the service
 * throttles or fails halfway, the reply holds what was read and a cursor for the rest.
 */
export function pageUpstream<T, Token extends Position>(
  load: (token: Token | undefined) => Promise<Chunk<T, Token>>,
  render: (item: T) => string,
  options: UpstreamOptions<T> = {},
): Page {
  const { noun = "item", empty, limit = Number.POSITIVE_INFINITY, requests = 10 } = options;
  return stream<UpstreamPosition<Token>>(async function* (from, view) {
    let [token, passed, within] = from ?? [null, 0, null];
    let total: number | undefined;
    let shown = 0;
    const restAt = (at: UpstreamPosition<Token>, index: number, note = "") => {
      const left = total === undefined ? 0 : total - at[1] - index;
      return { at, left: (left > 0 ? count(left, noun) : count(2, noun).replace("2", "more")) + note };
    };
    const pause = (note?: string): Entry => ({ rest: () => restAt([token, passed, null], 0, note) });

    for (let request = 0; request < requests && shown < limit; request++) {
      let chunk: Chunk<T, Token>;
      try {
        chunk = await load(token ?? undefined);
      } catch (error) {
        const { kind, what } = toFerruleError(error);
        if (shown === 0 || (kind !== "rate_limited" && kind !== "unavailable")) throw error;
        return yield pause(` (${what})`);
      }
      total = chunk.total;
      const start = [token, passed] as const;
      const rows = page(chunk.items, render, { ...options, empty: undefined, limit: limit - shown });
      for await (const entry of rows.entries(within ?? undefined, view)) {
        const rest = () => {
          const at = entry.rest().at as ListPosition;
          return restAt([...start, at], at[0]);
        };
        yield { ...entry, rest };
        if (entry.content === undefined) return;
        shown++;
      }
      if (chunk.next === undefined || chunk.next === null || chunk.next === "") {
        if (shown === 0 && empty) yield textEntry(empty);
        return;
      }
      [token, passed, within] = [chunk.next, passed + chunk.items.length, null];
    }
    yield pause();
  });
}
