import { type Chunk, count, once } from "@ferrule/core";
import type { Api, Data, Params } from "./client.ts";
import type { ReadRoute } from "./routes.ts";

/** A page number and, for the routes that have one, GitHub's own cursor. */
export type PageToken = readonly [page: number | null, after: string | null];

type ItemOf<R extends ReadRoute> = Data<R> extends readonly (infer Item)[] ? Item : never;

function linked(link: string, relation: string): URLSearchParams | undefined {
  const address = new RegExp(`<([^<>]+)>; rel="${relation}"`).exec(link)?.[1];
  return address ? URL.parse(address)?.searchParams : undefined;
}

/** Loads one page. It keeps the position of the next page, and never follows its address. */
export async function onePage<R extends ReadRoute>(
  api: Api,
  route: R,
  params: Params<R>,
  token: PageToken | undefined,
  accept?: string,
) {
  const position = token && { page: token[0] ?? undefined, after: token[1] ?? undefined };
  const { data, link } = await api.page(route, { per_page: 100, ...params, ...position }, accept);
  const query = linked(link, "next");
  const next: PageToken | undefined = query && [Number(query.get("page")) || null, query.get("after")];
  return { data, next, last: Number(linked(link, "last")?.get("page")) };
}

/** Makes a loader for `pageUpstream`. */
export function chunks<R extends ReadRoute>(api: Api, route: R, params: Params<R>) {
  return async (token: PageToken | undefined): Promise<Chunk<ItemOf<R>, PageToken>> => {
    const { data, next } = await onePage(api, route, params, token);
    return { items: data as ItemOf<R>[], next };
  };
}

/** Loads the first page, then all the others at once. Past `limit` pages, the reply says what is left out. */
export async function allPages<R extends ReadRoute>(
  api: Api,
  route: R,
  params: Params<R>,
  noun: string,
  limit = 30,
) {
  const first = await onePage(api, route, params, undefined);
  const others = Array.from({ length: Math.min(first.last || 1, limit) - 1 }, (_, index) =>
    onePage(api, route, params, [index + 2, null]),
  );
  const pages = [first, ...(await Promise.all(others))];
  // Some routes name no last page, and a list may have grown.
  for (let next = pages.at(-1)?.next; next && pages.length < limit; next = pages.at(-1)?.next) {
    pages.push(await onePage(api, route, params, next));
  }
  if (pages.at(-1)?.next) {
    api.leftOut(
      `all but the first ${count(limit * 100, noun)}`,
      "too many to read",
      "Ask for less, or look on GitHub",
    );
  }
  return pages.map(({ data }) => data);
}

export async function all<R extends ReadRoute>(
  api: Api,
  route: R,
  params: Params<R>,
  noun: string,
  limit?: number,
) {
  return (await allPages(api, route, params, noun, limit)).flat() as ItemOf<R>[];
}

/** Starts to load a loader's first page at once. */
export function prefetched<T>(load: (token: PageToken | undefined) => Promise<T>): typeof load {
  const first = once(() => load(undefined));
  void first();
  return (token) => (token ? load(token) : first());
}
