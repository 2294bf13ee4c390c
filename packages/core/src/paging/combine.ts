import { ERROR_KINDS, FerruleError } from "../errors/error.ts";
import { isInterruption } from "../errors/interruption.ts";
import { early } from "../errors/promises.ts";
import { count } from "../text/format.ts";
import { checkedIndex } from "./anchor.ts";
import type { Position } from "./cursor.ts";
import {
  type Awaitable,
  type Entry,
  entriesOf,
  type Page,
  type Reply,
  stream,
  textEntry,
  type View,
} from "./page.ts";

/** `failure` is set for the error of an item that failed after some of its rows, which must not come again. */
type SequencePosition = readonly [index: number, within: Position, ...failure: string[]];

/** Puts `outer` before an entry's own position. */
function nested(entry: Entry, outer: Position, later = ""): Entry {
  const rest = (unsent?: string) => {
    const { at, left } = entry.rest(unsent);
    return { at: [outer, at], left: left + later };
  };
  return { ...entry, rest };
}

type Part = Reply | ((view: View) => Awaitable<Reply>) | false | undefined;

/**
 * Joins replies, one after another. A part given as a function runs only on the pages that show it.
 * @example
 * parts(row(order), order.note && quote(order.note), async () => page(await api.items(order), itemRow))
 */
export function parts(...list: Part[]): Page {
  return stream<SequencePosition>(async function* (from, view) {
    for (let index = checkedIndex(from?.[0], list.length); index < list.length; index++) {
      const part = list[index];
      if (!part) continue;
      const reply = typeof part === "function" ? await part(view) : part;
      const later = list.slice(index + 1).some(Boolean) ? ", and what follows" : "";
      for await (const entry of entriesOf(reply, index === from?.[0] ? from[1] : undefined, view)) {
        yield nested(entry, index, later);
      }
    }
  });
}

/**
 * Puts a reply below a heading that is repeated on each page. An empty reply shows no heading.
 * @example
 * under("Comments:", page(comments, commentRow))
 */
export function under(heading: string, reply: Reply): Page {
  return stream(async function* (from, view) {
    for await (const entry of entriesOf(reply, from, view)) {
      yield { ...entry, headings: [heading, ...(entry.headings ?? [])] };
    }
  });
}

/**
 * Keeps a value from the first page in the cursor, so that later pages are built from the same one.
 * A caller can forge a cursor, so the value must never decide what they may see.
 * @example
 * remember(Date.now, (now) => pageUpstream((after?: string) => api.events(now - DAY, after), eventRow))
 */
export function remember<Value extends Position>(
  first: () => Awaitable<Value>,
  build: (value: Value, view: View & { resumed: boolean }) => Awaitable<Reply>,
): Page {
  return stream<readonly [Value, Position]>(async function* (from, view) {
    const value = from ? from[0] : await first();
    const reply = await build(value, { ...view, resumed: from !== undefined });
    for await (const entry of entriesOf(reply, from?.[1], view)) yield nested(entry, value);
  });
}

export interface BatchOptions<T> {
  /** What one item is called in the `More:` line. */
  noun?: string;
  /** Names an item in its error. By default, the item itself. */
  label?: (item: T) => string;
  /** Items run ahead of the one being shown. Use 1 for strictly one after another. */
  concurrency?: number;
  /** For a read: a throttled item ends the page, and the cursor leads to it. */
  pauseWhenThrottled?: boolean;
}

/**
 * Answers each item in order, and reports a failed one in its place. If all fail, the call fails.
 * A tool that writes asks about all its items at once, in `confirm`.
 * @example
 * batch(ids, async (id) => row(await api.order(id)), { noun: "order" })
 */
export function batch<T>(
  items: readonly T[],
  run: (item: T) => Awaitable<Reply>,
  { noun = "item", label = String, concurrency = 4, pauseWhenThrottled }: BatchOptions<T> = {},
): Page {
  return stream<SequencePosition>(async function* (from, view) {
    const started = new Map<number, Promise<Reply>>();
    const start = (index: number) => {
      const reply = started.get(index) ?? early((async () => run(items[index] as T))());
      started.set(index, reply);
      return reply;
    };
    const firstIndex = checkedIndex(from?.[0], items.length);
    for (let index = firstIndex; index < items.length; index++) {
      view.signal.throwIfAborted();
      for (let ahead = index; ahead < Math.min(index + concurrency, items.length); ahead++) start(ahead);
      const later = index + 1 < items.length ? `, then ${count(items.length - index - 1, noun)}` : "";
      const [, position = null, failure] = index === from?.[0] ? from : [];
      const within = position ?? undefined;
      const name = label(items[index] as T);
      let shown = false;
      try {
        const earlier = ERROR_KINDS.find((kind) => kind === failure);
        if (earlier)
          throw new FerruleError(earlier, `${name} failed after the part shown`, "Ask for it alone");
        for await (const entry of entriesOf(await start(index), within, view)) {
          yield nested(entry, index, later);
          shown = true;
        }
      } catch (error) {
        if (isInterruption(error) || view.signal.aborted || items.length === 1) throw error;
        const { kind, what, fix, details } = view.present(error);
        if (pauseWhenThrottled && kind === "rate_limited" && !shown && !failure) {
          if (index === firstIndex) throw error;
          const left = `${count(items.length - index, noun)} (${what})`;
          return yield { rest: () => ({ at: [index, null], left }) };
        }
        // A resumed item that fails at once must not be passed over: its cursor is still good for a retry.
        if (within !== undefined && !shown && kind !== "not_found") throw error;
        const { message } = new FerruleError(kind, what.includes(name) ? what : `${name}: ${what}`, fix, {
          details,
        });
        const at = shown || failure ? [index, null, kind] : [index, null];
        yield {
          ...textEntry(message),
          failure: kind,
          rest: () => ({ at, left: count(items.length - index, noun) }),
        };
      }
      started.delete(index);
    }
  });
}
