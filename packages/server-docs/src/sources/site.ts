import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { count, FerruleError } from "@ferrule/core";
import { toFerruleError } from "@ferrule/core/internal";
import { realPath } from "@ferrule/core/internal/files";
import { type FileInfo, infoOf, type LeftOutLine, type Provider } from "../index/provider.ts";
import { markUsed } from "../index/prune.ts";
import { type CachedPage, Crawl, digest, MAX_PAGES, writeAtomically } from "./crawl.ts";
import { firstFew } from "./selection.ts";

interface Mirror {
  expires: number;
  unfollowed: Crawl["unfollowed"];
  copies: [url: string, copy: CachedPage][];
}

const MANIFEST = "mirror-v3.json";
const FRESH_MS = 24 * 3600_000;
const RETRY_MS = 60_000;
const FIRST_WAIT_MS = 8000;

const failedTemporarily = ({ problem }: CachedPage) =>
  problem?.[0] === "unavailable" || problem?.[0] === "rate_limited";

/** A copy of an llms.txt site in the cache. An old copy answers while a new one is fetched, and when offline. */
export class Site implements Provider {
  readonly root: string;
  // The copy lies among Ferrule's own files, and only what the manifest names is read.
  readonly privatePaths = [];
  readonly key: string;
  readonly label: string;
  omissions: LeftOutLine[] = [];
  readonly #url: URL;
  readonly #stop = new AbortController();
  #mirror: Mirror | undefined;
  #running: { crawl: Crawl; done: Promise<void> } | undefined;
  #failure: FerruleError | undefined;
  #nextTry = 0;

  constructor(address: string, cacheDir: string) {
    const url = URL.canParse(address) && new URL(address);
    if (!url || url.username || url.password) {
      throw new FerruleError(
        "invalid",
        "A source's URL is malformed or holds a password",
        "Give a plain llms.txt URL",
      );
    }
    if (!/\.(?:txt|md)$/.test(url.pathname)) url.pathname = url.pathname.replace(/\/?$/, "/llms.txt");
    this.#url = url;
    this.key = url.href;
    this.label = url.origin + url.pathname;
    this.root = realPath(join(cacheDir, "sites", digest(url.href)));
  }

  mayHaveChanged(): boolean {
    return !!this.#running || !infoOf(join(this.root, MANIFEST)) || this.#isDue();
  }

  close(): void {
    this.#stop.abort();
  }

  async list(changed: () => void): Promise<Map<string, FileInfo>> {
    this.#mirror = this.#saved();
    markUsed(this.root);
    if (!this.#running && this.#isDue()) {
      const crawl = new Crawl(this.#url, this.root, this.#stop.signal);
      const done = this.#refresh(crawl).finally(() => {
        this.#running = undefined;
        changed();
      });
      this.#running = { crawl, done };
      if (!this.#mirror) await Promise.race([done, sleep(FIRST_WAIT_MS, undefined, { ref: false })]);
    }
    if (!this.#mirror && !this.#running) throw this.#failure;
    this.omissions = this.#omissions();
    const files = new Map<string, FileInfo>();
    const copies = [...(this.#mirror?.copies ?? this.#running?.crawl.copies ?? [])];
    // `/a` and `/a.md` come to one path, and the URL with the extension gets it.
    for (const [url, copy] of copies.sort(([a], [b]) => (a < b ? 1 : -1))) {
      const suffix = files.has(copy.path) ? `-${digest(url).slice(0, 6)}` : "";
      files.set(copy.path.replace(/(?:\.\w+)?$/, `${suffix}$&`), this.#infoOf(copy));
    }
    return new Map([...files].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  #omissions(): LeftOutLine[] {
    const { host } = this.#url;
    if (!this.#mirror) return [[`pages of ${host}`, "still being fetched", "Ask again shortly"]];
    const { elsewhere, pastLimit } = this.#mirror.unfollowed;
    const links = (number: number) => `${count(number, "link")} of ${host}`;
    const omissions: LeftOutLine[] = [];
    const others = Object.entries(elsewhere).sort((a, b) => b[1] - a[1]);
    if (others.length > 0)
      omissions.push([
        links(others.reduce((sum, [, number]) => sum + number, 0)),
        `to other sites (${firstFew(
          others.map(([origin]) => origin),
          3,
        )})`,
        "Name a site as a source to search it",
      ]);
    if (pastLimit > 0)
      omissions.push([
        links(pastLimit),
        `past the limit of ${count(MAX_PAGES, "page")}`,
        "Name a smaller llms.txt",
      ]);
    if (this.#failure)
      omissions.push([
        `recent changes to ${host}`,
        `since ${this.#failure.what}`,
        "This answer is from an older copy",
      ]);
    return omissions;
  }

  #isDue(): boolean {
    return Date.now() >= Math.max(this.#mirror?.expires ?? 0, this.#nextTry);
  }

  #infoOf(copy: CachedPage): FileInfo {
    if (copy.problem) return { stamp: copy.problem.join(), size: 0, modifiedMs: 0, problem: copy.problem };
    return {
      size: 0,
      modifiedMs: 0,
      ...infoOf(join(this.root, copy.file)),
      stamp: `${copy.file} ${copy.format}`,
      format: copy.format,
      file: copy.file,
    };
  }

  /** Reads the saved manifest. Returns nothing if it is missing or damaged, so that the site is fetched again. */
  #saved(): Mirror | undefined {
    try {
      const mirror: Mirror = JSON.parse(readFileSync(join(this.root, MANIFEST), "utf8"));
      return mirror.copies.every(([, copy]) => copy.problem || infoOf(join(this.root, copy.file)))
        ? mirror
        : undefined;
    } catch {
      return undefined;
    }
  }

  async #refresh(crawl: Crawl): Promise<void> {
    try {
      mkdirSync(this.root, { recursive: true, mode: 0o700 });
      await crawl.run();
      this.#stop.signal.throwIfAborted();
      const old = new Map(this.#mirror?.copies);
      const fetched = [...crawl.copies];
      const mirror: Mirror = {
        expires:
          Date.now() + (fetched.some(([, copy]) => failedTemporarily(copy)) ? 10 * RETRY_MS : FRESH_MS),
        unfollowed: crawl.unfollowed,
        copies: fetched.map(([url, copy]) => [url, (failedTemporarily(copy) && old.get(url)) || copy]),
      };
      writeAtomically(join(this.root, MANIFEST), JSON.stringify(mirror));
      this.#mirror = mirror;
      this.#failure = undefined;
      this.#prune(mirror);
    } catch (error) {
      this.#failure = toFerruleError(error);
      this.#nextTry = Date.now() + RETRY_MS;
    }
  }

  #prune({ copies }: Mirror): void {
    const used = new Set(copies.map(([, copy]) => !copy.problem && copy.file));
    for (const name of readdirSync(this.root)) {
      // A recent one may belong to another process's crawl.
      const old = (infoOf(join(this.root, name))?.modifiedMs ?? 0) < Date.now() - FRESH_MS;
      if (old && !used.has(name)) rmSync(join(this.root, name), { force: true });
    }
  }
}
