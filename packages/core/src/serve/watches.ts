import type { App } from "../call/app.ts";
import type { Exchange } from "../call/exchange.ts";
import { FerruleError } from "../errors/error.ts";

/** For each caller. */
export const MAX_WATCHED_URIS = 1024;
// One save often comes as several events.
const SETTLE_MS = 30;

/** The resources that one subscriber watches. Several subscriptions to one URI share a watcher. */
export class Watches {
  readonly #app: App;
  readonly #notify: (uri: string) => void;
  readonly #watched = new Map<string, { owner: string; holders: Set<unknown>; stop: Promise<() => void> }>();

  constructor(app: App, notify: (uri: string) => void) {
    this.#app = app;
    this.#notify = notify;
  }

  async add(uri: string, holder: unknown, exchange: Exchange): Promise<void> {
    let watch = this.#watched.get(uri);
    if (!watch) {
      const owner = exchange.caller.id;
      if ([...this.#watched.values()].filter((other) => other.owner === owner).length >= MAX_WATCHED_URIS) {
        throw new FerruleError(
          "too_large",
          `${MAX_WATCHED_URIS} resources are already watched`,
          "Unsubscribe from some",
        );
      }
      watch = {
        owner,
        holders: new Set(),
        stop: this.#app.resources.watch(uri, exchange, this.#settled(uri)),
      };
      this.#watched.set(uri, watch);
    }
    watch.holders.add(holder);
    try {
      await watch.stop;
    } catch (error) {
      if (this.#watched.get(uri) === watch) this.#watched.delete(uri);
      throw error;
    }
  }

  /** Ends the holder's watch of one URI, or of all. */
  remove(holder: unknown, only?: string): void {
    for (const [uri, { holders }] of this.#watched) {
      if ((only ?? uri) === uri && holders.delete(holder) && holders.size === 0) this.#stop(uri);
    }
  }

  close(): void {
    for (const uri of this.#watched.keys()) this.#stop(uri);
  }

  #stop(uri: string): void {
    this.#watched
      .get(uri)
      ?.stop.then((stop) => stop())
      .catch(() => {});
    this.#watched.delete(uri);
  }

  #settled(uri: string): () => void {
    let timer: NodeJS.Timeout | undefined;
    return () => {
      if (timer) return;
      timer = setTimeout(() => {
        timer = undefined;
        if (this.#watched.has(uri)) this.#notify(uri);
      }, SETTLE_MS).unref();
    };
  }
}
