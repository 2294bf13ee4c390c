// A 2025 client subscribes with one request and listens on another, `GET /mcp`. No session ties the two, so
// they meet here by caller.
import type { ServerResponse } from "node:http";
import type { App } from "../../call/app.ts";
import type { Subscriptions } from "../protocol.ts";
import { Watches } from "../watches.ts";

/** How long a caller's subscriptions wait for a stream to open, or to open again. */
const WAIT_FOR_STREAM_MS = 60_000;
const KEEP_ALIVE_MS = 15_000;

interface Listener {
  streams: Set<ServerResponse>;
  watches: Watches;
  expiry: NodeJS.Timeout;
}

export class EventStreams {
  readonly #app: App;
  readonly #listeners = new Map<string, Listener>();

  constructor(app: App) {
    this.#app = app;
    app.runtime.listListeners.add(() => {
      for (const { streams } of this.#listeners.values())
        notify(streams, "notifications/resources/list_changed");
    });
  }

  open(caller: string, response: ServerResponse): void {
    if (response.closed) return;
    const { streams, expiry } = this.#listenerOf(caller);
    const headers = {
      "content-type": "text/event-stream",
      "cache-control": "no-cache",
      "x-accel-buffering": "no",
    };
    response.writeHead(200, headers).flushHeaders();
    streams.add(response);
    const keepAlive = setInterval(() => write(response, ":\n\n"), KEEP_ALIVE_MS);
    response.once("close", () => {
      clearInterval(keepAlive);
      streams.delete(response);
      expiry.refresh();
    });
  }

  subscriptionsOf(caller: string): Subscriptions {
    return {
      add: (uri, holder, exchange) => this.#listenerOf(caller).watches.add(uri, holder, exchange),
      remove: (holder, uri) => {
        const listener = this.#listeners.get(caller);
        // With several streams, another of the caller's clients may still want this URI.
        if (listener && listener.streams.size <= 1) listener.watches.remove(holder, uri);
      },
    };
  }

  #listenerOf(caller: string): Listener {
    let listener = this.#listeners.get(caller);
    if (!listener) {
      const streams = new Set<ServerResponse>();
      const watches = new Watches(this.#app, (uri) =>
        notify(streams, "notifications/resources/updated", { uri }),
      );
      const expiry = setTimeout(() => {
        if (streams.size > 0) return;
        watches.close();
        this.#listeners.delete(caller);
      }, WAIT_FOR_STREAM_MS).unref();
      listener = { streams, watches, expiry };
      this.#listeners.set(caller, listener);
    }
    listener.expiry.refresh();
    return listener;
  }
}

function notify(streams: Set<ServerResponse>, method: string, params?: object): void {
  for (const stream of streams)
    write(stream, `data: ${JSON.stringify({ jsonrpc: "2.0", method, params })}\n\n`);
}

/** A client that has stopped reading is dropped, so that its events do not pile up. */
function write(stream: ServerResponse, text: string): void {
  if (stream.writableLength > 1024 * 1024) stream.destroy();
  else if (!stream.writableEnded) stream.write(text);
}
