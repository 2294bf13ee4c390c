import { createHash, randomUUID } from "node:crypto";
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { byteSize, FerruleError, upstreamFetch } from "@ferrule/core";
import { toFerruleError } from "@ferrule/core/internal";
import { decodeText } from "@ferrule/core/internal/media";
import { markdownParser } from "@ferrule/core/text";
import pLimit from "p-limit";
import { type Format, formatOf } from "../formats/names.ts";
import type { Problem } from "../index/store.ts";

/** A page's copy, named by a digest so that no URL becomes a path, or why there is none. */
export type CachedPage =
  { path: string; file: string; format: Format; problem?: undefined } | { path: string; problem: Problem };

export const MAX_PAGES = 2000;
const MAX_PAGE_BYTES = 16 * 1024 * 1024;
const MAX_SITE_BYTES = 256 * 1024 * 1024;
const MAX_REFRESHES = 3;
const META_REFRESH =
  /<meta\s(?=[^<>]{0,500}http-equiv=["']?refresh)[^<>]{0,500}?content=["']\s*\d\s*[;,]\s*(?:url\s*=\s*)?'?([^"'<>]+)/i;
const FULL = /-full\.txt$/;
const SHORTENED = /llms-(?:small|medium|tiny)\.txt$/;
const EXTENSIONS: Partial<Record<Format, string>> = { html: "html", converted: "pdf" };

export const digest = (data: string | Uint8Array) =>
  createHash("sha256").update(data).digest("hex").slice(0, 32);

/** Writes by renaming, since other processes may be reading or writing the same file. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  const temporary = `${file}.${randomUUID()}.tmp`;
  writeFileSync(temporary, content, { mode: 0o600 });
  renameSync(temporary, file);
}

/** Shows a URL without its query, which may hold a key. */
const shown = (url: URL) => url.origin + url.pathname;

function pathOf(url: URL, format: Format = "markdown"): string {
  const name = percentDecode(url.pathname.slice(1)).replace(/(^|\/)$/, "$1index");
  const path = (name + (url.search && `-${digest(url.search).slice(0, 6)}`)).replace(
    /\0|(?<=^|\/)\.*\//g,
    "",
  );
  return formatOf(path) ? path : `${path}.${EXTENSIONS[format] ?? "md"}`;
}

/** The content type decides. Where it is vague, as `text/plain` is, the name does. */
function formatOfPage(url: URL, type: string, start: string): Format {
  const named = formatOf(url.pathname);
  if (/^\s*<(?:!doctype html|html)/i.test(start) && !/markdown/.test(type)) return "html";
  // A site's `.txt` is Markdown too, but Sphinx's `.rst.txt` is not.
  if (/(?<!\.rst)\.txt$/.test(url.pathname) && /^#{1,3} /m.test(start)) return "markdown";
  // Some hosts call every file HTML.
  if (/html/.test(type)) return /^\s*(?:#|>|---)/.test(start) ? "markdown" : "html";
  if (/markdown/.test(type)) return named === "mdx" ? named : "markdown";
  if (/^application\/pdf/.test(type)) return "converted";
  if (named) return named === "html" && !/^\s*</.test(start) ? "markdown" : named;
  if (/^text\/|^$|octet-stream/.test(type)) return "markdown";
  throw new FerruleError("invalid", `${shown(url)} is not a document`, "Leave it out of llms.txt");
}

/** Lists the links of a Markdown text, bare addresses included. */
function linksIn(markdown: string, base: URL): URL[] {
  const tokens = markdownParser({ linkify: true, html: false }).parse(markdown, {});
  return tokens
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) =>
      token.type === "link_open" ? [String(token.attrGet("href")).replace(/#.*/s, "")] : [],
    )
    .flatMap((href) => (href && URL.canParse(href, base.href) ? [new URL(href, base)] : []))
    .filter(({ protocol }) => protocol.startsWith("http"));
}

interface Fetched {
  bytes: Uint8Array;
  format: Format;
  /** Where it was found, after redirects. */
  url: URL;
}

/** One pass over an llms.txt and the pages that it lists on its own origin, through any other llms.txt there. */
export class Crawl {
  /** By URL. */
  readonly copies = new Map<string, CachedPage>();
  /** How many links were not followed: to each other origin, and past the limit. */
  readonly unfollowed = { elsewhere: {} as Record<string, number>, pastLimit: 0 };
  #pages = 0;
  readonly #seen = new Set<string>();
  readonly #index: URL;
  readonly #folder: string;
  readonly #signal: AbortSignal;
  #bytes = 0;

  constructor(index: URL, folder: string, signal: AbortSignal) {
    this.#index = index;
    this.#folder = folder;
    this.#signal = signal;
  }

  async run(): Promise<void> {
    const index = await this.#getPage(this.#index);
    if (index.format === "html")
      throw new FerruleError(
        "invalid",
        `${shown(this.#index)} is a web page, not an llms.txt`,
        "Check the URL",
      );
    this.#seen.add(this.#index.href);
    this.#keep(this.#index, { ...index, format: "markdown" });
    // That file holds the pages themselves.
    if (FULL.test(this.#index.pathname)) return;
    const limit = pLimit(6);
    for (let pages = this.#newLinks(index); pages.length > 0; )
      pages = (await limit.map(pages, (url) => this.#copy(url))).flat();
    // Some sites link to each section of a page through the query.
    for (const [href, copy] of this.copies) {
      const whole = href.includes("?") && this.copies.get(href.replace(/\?.*/s, ""));
      if (whole && !whole.problem && !copy.problem && whole.file === copy.file) this.copies.delete(href);
    }
  }

  /** Copies a page. If it is another llms.txt, returns the pages that it adds. */
  async #copy(url: URL): Promise<URL[]> {
    try {
      const page = await this.#getPage(url);
      this.#keep(url, page);
      return url.pathname.endsWith("/llms.txt") && page.format !== "html" ? this.#newLinks(page) : [];
    } catch (error) {
      const { kind, what, fix } = toFerruleError(error);
      this.copies.set(url.href, { path: pathOf(url), problem: [kind, what, fix] });
      return [];
    }
  }

  #newLinks({ bytes, url }: Fetched): URL[] {
    const links: URL[] = [];
    const { elsewhere } = this.unfollowed;
    const all = linksIn(decodeText(bytes).text, url);
    const hrefs = new Set(all.map(({ href }) => href));
    for (const link of all) {
      // A shortened set has the full one's passages again, without their examples.
      const isShortened =
        SHORTENED.test(link.href) && hrefs.has(link.href.replace(SHORTENED, "llms-full.txt"));
      if (isShortened || this.#seen.has(link.href)) continue;
      this.#seen.add(link.href);
      if (link.origin !== this.#index.origin || link.username || link.password)
        elsewhere[link.origin] = (elsewhere[link.origin] ?? 0) + 1;
      else if (++this.#pages > MAX_PAGES) this.unfollowed.pastLimit++;
      else links.push(link);
    }
    return links;
  }

  #keep(url: URL, { bytes, format }: Fetched): void {
    const copy = { path: pathOf(url, format), file: digest(bytes), format };
    writeAtomically(join(this.#folder, copy.file), bytes);
    this.copies.set(url.href, copy);
  }

  /** Fetches a page, and follows the `<meta>` redirects that static sites use. */
  async #getPage(first: URL): Promise<Fetched> {
    let next = first;
    for (let refreshes = 0; refreshes <= MAX_REFRESHES; refreshes++) {
      const { bytes, type, url } = await this.#get(next);
      const start = decodeText(bytes.subarray(0, 8192)).text;
      const format = formatOfPage(url, type, start);
      const target =
        format === "html" && META_REFRESH.exec(start.replace(/<noscript>.*?<\/noscript>/gis, ""))?.[1];
      if (!target || !URL.canParse(target, url.href)) return { bytes, format, url };
      next = new URL(target.replaceAll("&amp;", "&"), url);
      this.#refuseOtherOrigin(first, next);
    }
    throw new FerruleError("invalid", `${shown(first)} redirects too often`, "Check the URL");
  }

  #refuseOtherOrigin(from: URL, to: URL): void {
    if (to.origin === this.#index.origin) return;
    const what = `${shown(from)} redirects to another origin, ${to.origin}, which is not followed`;
    throw new FerruleError(
      "denied",
      what,
      "If the docs have moved there, name that site's llms.txt as the source",
    );
  }

  async #get(url: URL) {
    const { host } = this.#index;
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
      guard: (next) => this.#refuseOtherOrigin(url, next),
    })(url, { headers: { accept: "text/markdown, text/plain;q=0.9, */*;q=0.5" } });
    if (!response.ok)
      throw new FerruleError("not_found", `${shown(url)} answered ${response.status}`, "Check the URL");
    const bytes = new Uint8Array(await response.arrayBuffer());
    this.#bytes += bytes.length;
    return { bytes, type: response.headers.get("content-type") ?? "", url: new URL(response.url || url) };
  }
}
