import { count } from "../text/format.ts";
import { type Anchor, anchorAt, type Keyed, resumeIndex } from "./anchor.ts";
import { type Page, stream, textEntry } from "./page.ts";

export interface ListOptions<T> {
  /** What one item is called in the `More:` line. */
  noun?: string;
  /** What the `More:` line says is left, in place of a count. */
  more?: string;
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

export function keyed<T>(items: readonly T[], key: Render<T>): Keyed {
  return { length: items.length, keyAt: (index) => key(items[index] as T, index) };
}

/**
 * Pages a list. Items past the end of the reply are not rendered.
 * @example
 * page(orders, (order) => `#${order.id} ${oneLine(order.title)}`, { noun: "order", empty: "No orders." })
 */
export function page<T>(items: readonly T[], render: Render<T>, options: ListOptions<T> = {}): Page {
  const { noun = "item", more, empty, limit = Number.POSITIVE_INFINITY, heading, key } = options;
  const list = keyed(items, key ?? render);
  return stream<Anchor>(function* (from) {
    const start = resumeIndex(list, from);
    if (items.length === 0 && empty) yield textEntry(empty);
    for (let index = start; index < items.length; index++) {
      const item = items[index] as T;
      const rest = () => ({ at: anchorAt(list, index), left: more ?? count(items.length - index, noun) });
      if (index - start >= limit) return yield { rest };
      yield { content: render(item, index), headings: heading && [heading(item)], rest };
    }
  });
}

/**
 * Pages a list as a JSON resource, `{ [name]: [...], "next": "<uri>" }`, each part of which is valid JSON.
 * @example
 * read: (_, { orders }) => jsonList("orders", orders.recent())
 */
export function jsonList<T>(name: string, items: readonly T[], key?: (item: T) => string): Page {
  return { ...page(items, (item) => JSON.stringify(item), { key }), jsonKey: name };
}
