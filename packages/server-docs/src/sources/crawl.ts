import { createHash, randomUUID } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { byteSize, FerruleError, upstreamFetch } from "@ferrule/core";
import { toFerruleError } from "@ferrule/core/internal";
import { decodeText } from "@ferrule/core/internal/media";
import pLimit from "p-limit";
import { formatOf } from "../formats/names.ts";
import type { Problem } from "../index/store.ts";

/** A page's copy, named by a digest so that no URL becomes a path, or why there is none. */
export type CachedPage =
  { path: string; file: string; problem?: undefined } | { path: string; problem: Problem };

const MAX_PAGES = 2000;
const MAX_PAGE_BYTES = 16 * 1024 * 1024;
const MAX_SITE_BYTES = 256 * 1024 * 1024;
const EXTENSIONS: [type: RegExp, extension: string][] = [
  [/html/, "html"],
  [/^application\/pdf/, "pdf"],
  [/^text\/|^$|octet-stream/, "md"],
];

export const digest = (data: string | Uint8Array) =>
  createHash("sha256").update(data).digest("hex").slice(0, 32);

/** Other processes may be reading or writing the same name. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  const temporary = `${file}.${randomUUID()}.tmp`;
  writeFileSync(temporary, content, { mode: 0o600 });
  renameSync(temporary, file);
}

/** Without its query, which may hold a key. */
const shown = (url: URL) => url.origin + url.pathname;

function pathOf(url: URL, type = ""): string {
  const name = percentDecode(url.pathname.slice(1)).replace(/(^|\/)$/, "$1index");
  const path = (name + (url.search && `-${digest(url.search).slice(0, 6)}`)).replace(
    /\0|(?<=^|\/)\.*\//g,
    "",
  );
  const extension = EXTENSIONS.find(([pattern]) => pattern.test(type))?.[1];
  const named = formatOf(path) && (extension !== "html" || formatOf(path) === "html");
  if (named || extension) return named ? path : `${path}.${extension}`;
  throw new FerruleError("invalid", `${path} is not a document`, "Leave it out of llms.txt");
}

/** One pass over an llms.txt and the pages that it lists on its own origin. */
export class Crawl {
  /** By URL. */
  readonly copies = new Map<string, CachedPage>();
  /** Links that lead to other origins, or past the limit. */
  unfollowed = 0;
  readonly #index: URL;
  readonly #folder: string;
  readonly #signal: AbortSignal;
  #bytes = 0;

  constructor(index: URL, folder: string, signal: AbortSignal) {
    this.#index = index;
    this.#folder = folder;
    this.#signal = signal;
  }

  /** Fetches the llms.txt, and returns the pages to fetch. */
  async start(): Promise<URL[]> {
    const { bytes, type, url } = await this.#get(this.#index);
    const { text } = decodeText(bytes);
    if (/^\s*<(?:!doctype|html)/i.test(text) || (/html/.test(type) && !/^\s*#/.test(text))) {
      throw new FerruleError(
        "invalid",
        `${shown(this.#index)} is a web page, not an llms.txt`,
        "Check the URL",
      );
    }
    this.#keep(this.#index, bytes, "text/markdown");
    // That file holds the pages themselves.
    if (this.#index.pathname.endsWith("-full.txt")) return [];
    const targets = [...text.matchAll(/(?<!!)\[[^[\]\n]{0,500}\]\(<?([^\s()<>#]{1,2000})/g)].map(
      ([, target]) => target as string,
    );
    const links = new Set(
      targets.filter((target) => URL.canParse(target, url)).map((target) => new URL(target, url).href),
    );
    links.delete(this.#index.href);
    const own = [...links]
      .map((link) => new URL(link))
      .filter((link) => link.origin === this.#index.origin && !link.username && !link.password);
    const pages = own.slice(0, MAX_PAGES);
    this.unfollowed = links.size - pages.length;
    return pages;
  }

  async fetchAll(pages: readonly URL[]): Promise<void> {
    await pLimit(6).map(pages, async (url) => {
      try {
        const { bytes, type } = await this.#get(url);
        this.#keep(url, bytes, type);
      } catch (error) {
        const { kind, what, fix } = toFerruleError(error);
        this.copies.set(url.href, { path: pathOf(url), problem: [kind, what, fix] });
      }
    });
  }

  #keep(url: URL, bytes: Uint8Array, type: string): void {
    const copy = { path: pathOf(url, type), file: digest(bytes) };
    writeAtomically(join(this.#folder, copy.file), bytes);
    this.copies.set(url.href, copy);
  }

  async #get(url: URL) {
    const { origin, host } = this.#index;
    if (this.#bytes > MAX_SITE_BYTES) {
      throw new FerruleError(
        "too_large",
        `${host} holds over ${byteSize(MAX_SITE_BYTES)}`,
        "Name a smaller llms.txt",
      );
    }
    const response = await upstreamFetch({
      service: host,
      signal: this.#signal,
      timeoutMs: 8000,
      maxBytes: MAX_PAGE_BYTES,
      guard(next) {
        if (next.origin === origin) return;
        const what = `${shown(url)} redirects to another origin, ${next.origin}, which is not followed`;
        throw new FerruleError(
          "denied",
          what,
          "If the docs have moved there, name that site's llms.txt as the source",
        );
      },
    })(url, { headers: { accept: "text/markdown, text/plain;q=0.9, */*;q=0.5" } });
    if (!response.ok)
      throw new FerruleError("not_found", `${shown(url)} answered ${response.status}`, "Check the URL");
    const bytes = new Uint8Array(await response.arrayBuffer());
    this.#bytes += bytes.length;
    return { bytes, type: response.headers.get("content-type") ?? "", url: response.url || url.href };
  }
}
