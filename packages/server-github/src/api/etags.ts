import type { Fetch } from "@ferrule/core";
import { LRUCache } from "lru-cache";

const MEGABYTE = 1024 * 1024;

/** One cache for the process, however many accounts are connected. */
const cache = new LRUCache<string, { etag: string; link: string; bytes: Uint8Array }>({
  max: 2000,
  maxSize: 32 * MEGABYTE,
  maxEntrySize: 4 * MEGABYTE,
  sizeCalculation: ({ bytes }) => bytes.length + 1,
});
let connections = 0;

/** Caches one connection's answers by ETag. Each use is confirmed by a 304, which costs no quota. */
export class Etags {
  readonly #id = connections++;

  async get(fetch: Fetch, url: string, init: RequestInit): Promise<Response> {
    const headers = new Headers(init.headers);
    // Rendered text holds signed addresses, which expire.
    if (headers.get("accept")?.includes("html")) return fetch(url, init);
    const key = `${this.#id} ${headers.get("accept")} ${url}`;
    const kept = cache.get(key);
    if (kept) headers.set("if-none-match", kept.etag);
    const response = await fetch(url, { ...init, headers });
    if (kept && response.status === 304) {
      // A list can grow a page while its first page, and so the ETag, stays the same.
      const link = response.headers.get("link") ?? kept.link;
      return new Response(kept.bytes, { headers: { link, date: response.headers.get("date") ?? "" } });
    }
    const etag = response.headers.get("etag");
    if (response.status !== 200 || !etag) return response;
    const bytes = new Uint8Array(await response.arrayBuffer());
    const link = response.headers.get("link") ?? "";
    if (link.includes('rel="next"') || !isFullPage(url, bytes)) cache.set(key, { etag, link, bytes });
    return new Response(bytes, response);
  }
}

/** A last page that is exactly full would still be "not modified" after a next page has appeared. */
function isFullPage(url: string, bytes: Uint8Array): boolean {
  const size = new URL(url).searchParams.get("per_page");
  return !!size && bytes[0] === 0x5b && JSON.parse(new TextDecoder().decode(bytes)).length >= Number(size);
}
