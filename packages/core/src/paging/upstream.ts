import { isFerruleError, toFerruleError } from "../errors/error.ts";
import { early } from "../errors/promises.ts";
import { count, plural } from "../text/format.ts";
import { type Anchor, anchorAt, relocate } from "./anchor.ts";
import { type Position, staleCursor } from "./cursor.ts";
import { keyed, type ListOptions } from "./lists.ts";
import { type Page, stream, textEntry } from "./page.ts";

/** One page of an upstream API. */
export interface Chunk<T, Token> {
  items: readonly T[];
  /** The next page, if any. A number, or a list that starts with one, is taken for a page number or offset. */
  next?: Token | undefined;
  /** How many items all pages hold together, if the service says. */
  total?: number | undefined;
}

export interface PageUpstreamOptions<T> extends ListOptions<T> {
  /** Upstream pages fetched for one reply, at most. */
  requests?: number;
}

/** `passed` counts the items of earlier pages. `following` is the page to fetch alongside, when that is known. */
type UpstreamPosition<Token> = readonly [
  token: Token | null,
  passed: number,
  anchor?: Anchor,
  following?: Token,
];

/**
 * Pages an API that gives a page at a time. A cursor resumes at the upstream page where the reply ended. If the
 * service throttles or fails halfway, the reply holds what was read and a cursor for the rest.
 * @example
 * pageUpstream((after?: string) => api.get("/orders", Orders, { after }), row, { noun: "order" })
 */
export function pageUpstream<T, Token extends Position>(
  load: (token: Token | undefined) => Promise<Chunk<T, Token>>,
  render: (item: T) => string,
  options: PageUpstreamOptions<T> = {},
): Page {
  const {
    noun = "item",
    more,
    empty,
    limit = Number.POSITIVE_INFINITY,
    requests = 10,
    heading,
    key = render,
  } = options;
  const hasNext = ({ next }: Chunk<T, Token>) => next !== undefined && next !== null && next !== "";

  /** The page at a position and the index to go on from. An item may have been pushed on to the next page. */
  async function resume([token, passed, anchor, following]: UpstreamPosition<Token>) {
    const ahead = following === undefined ? undefined : early(load(following));
    const chunk = await load(token ?? undefined);
    const start = anchor ? relocate(keyed(chunk.items, key), anchor) : 0;
    if (start !== undefined) return { token, passed, chunk, start, ahead };
    const later = hasNext(chunk) ? await (ahead ?? load(chunk.next)) : { items: [] };
    const laterStart = anchor && relocate(keyed(later.items, key), anchor);
    if (laterStart === undefined) throw staleCursor();
    return {
      token: chunk.next ?? null,
      passed: passed + chunk.items.length,
      chunk: later,
      start: laterStart,
    };
  }

  return stream(async function* (from, view) {
    let current = await resume((from as UpstreamPosition<Token> | undefined) ?? [null, 0]);
    let shown = 0;
    for (let fetched = current.ahead ? 0 : 1; ; fetched++) {
      const { token, passed, chunk, start, ahead } = current;
      const { items, total = 0 } = chunk;
      const anchored = (index: number) => [token, passed, anchorAt(keyed(items, key), index)];
      const restAt = (at: Position, index: number, note = "") => {
        const left = total - passed - index;
        return { at, left: (more ?? (left > 0 ? count(left, noun) : `more ${plural(noun)}`)) + note };
      };
      for (let index = start; index < items.length; index++, shown++) {
        const item = items[index] as T;
        const rest = () => restAt(anchored(index), index);
        if (shown >= limit) return yield { rest };
        yield { content: render(item), headings: heading && [heading(item)], rest };
      }
      if (!hasNext(chunk)) break;

      const next = chunk.next as Token;
      // Numbered pages shift when items come and go, so the cursor holds on to the last item sent.
      const shifts = typeof (Array.isArray(next) ? next[0] : next) === "number" && items.length > 0;
      const pause = (note?: string) => ({
        rest: () =>
          restAt(
            shifts ? [...anchored(items.length), next] : [next, passed + items.length],
            items.length,
            note,
          ),
      });
      if (shown >= limit || fetched >= requests) return yield pause();
      try {
        current = {
          token: next,
          passed: passed + items.length,
          chunk: await (ahead ?? load(next)),
          start: 0,
        };
      } catch (thrown) {
        if (shown === 0 || !isFerruleError(toFerruleError(thrown), "rate_limited", "unavailable"))
          throw thrown;
        return yield pause(` (${view.present(thrown).what})`);
      }
    }
    const hadItems = current.passed + current.chunk.items.length > 0;
    if (shown === 0 && empty) yield textEntry(hadItems ? `No more ${plural(noun)}.` : empty);
  });
}
