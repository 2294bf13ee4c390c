import type { IncomingMessage, ServerResponse } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { type AuthInfo, createMcpHandler } from "@modelcontextprotocol/server";
import type { App } from "../../call/app.ts";
import { type Caller, unattended } from "../../call/exchange.ts";
import { FerruleError } from "../../errors/error.ts";
import { ApprovalState } from "../approval-state.ts";
import { honourListen, listenedUris } from "../listen.ts";
import type { CommonSettings } from "../options.ts";
import { protocolServer } from "../protocol.ts";
import type { Store } from "../store/store.ts";
import { MAX_WATCHED_URIS, Watches } from "../watches.ts";
import type { createAuth } from "./auth.ts";
import { refuse } from "./error.ts";
import { EventStreams } from "./event-streams.ts";
import { admit, readMessage, Slots } from "./limits.ts";

const MAX_STREAMS = 4096;
const LONGEST_STREAM_MS = 24 * 3_600_000;

/** `/mcp`: the token, the limits and the scopes, then the SDK's handler. */
export function mcpEndpoint(
  app: App,
  auth: ReturnType<typeof createAuth>,
  store: Store,
  settings: CommonSettings,
) {
  const { runtime } = app;
  // The same on every replica, which the listening address is not.
  const deployment = [settings.publicUrl, ...runtime.mounts.map(({ server }) => server.name)].join();
  const approvals = new ApprovalState(settings.httpSecret, store);
  const eventStreams = new EventStreams(app);
  const calls = new Slots(settings.maxInFlight, "calls");
  const streams = new Slots(MAX_STREAMS, "subscriptions");
  const onerror = (error: Error) => runtime.log(error.message.slice(0, 500));

  function newHandler() {
    const handler = createMcpHandler(
      ({ era, authInfo }) => {
        const caller = authInfo?.extra?.caller as Caller;
        return protocolServer(
          app,
          { caller, approvals, subscriptions: eventStreams.subscriptionsOf(caller.id) },
          era,
        );
      },
      { onerror, maxSubscriptions: MAX_STREAMS },
    );
    const watches = new Watches(app, (uri) => handler.notify.resourceUpdated(uri));
    return { notify: handler.notify, serve: toNodeHandler(handler, { onerror }), watches, streams: 0 };
  }
  const forCalls = newHandler();
  /** A handler tells all its streams of a change, and one URI may mean another thing to each caller. */
  const forListeners = new Map<string, ReturnType<typeof newHandler>>();
  runtime.listListeners.add(() => {
    for (const { notify } of forListeners.values()) notify.resourcesChanged();
  });

  /** A stream lasts no longer than the token that opened it. */
  function holdStream(response: ServerResponse, { expiresAt = 0 }: AuthInfo): void {
    streams.take(response);
    const expiry = setTimeout(
      () => response.destroy(),
      Math.min(expiresAt * 1000 - Date.now(), LONGEST_STREAM_MS),
    );
    response.once("close", () => {
      clearTimeout(expiry);
      streams.held.delete(response);
    });
  }

  async function listen(response: ServerResponse, caller: Caller, params: unknown) {
    const listener = forListeners.get(caller.id) ?? newHandler();
    forListeners.set(caller.id, listener);
    listener.streams++;
    response.once("close", () => {
      listener.watches.remove(response);
      if (--listener.streams === 0) forListeners.delete(caller.id);
    });
    await honourListen(params, (uri) => listener.watches.add(uri, response, unattended(caller)));
    return listener;
  }

  async function answer(
    request: IncomingMessage,
    response: ServerResponse,
    identity: AuthInfo,
    caller: Caller,
  ) {
    const message = request.method === "POST" ? await readMessage(request) : undefined;
    const isListen = message?.method === "subscriptions/listen";
    if (isListen && listenedUris(message.params).length > MAX_WATCHED_URIS) {
      const what = `The request names over ${MAX_WATCHED_URIS} resources`;
      throw refuse(413, new FerruleError("too_large", what, "Watch fewer"));
    }
    auth.permit(identity, message?.method, message?.params);
    if (response.closed) return;
    if (isListen) {
      calls.held.delete(response);
      holdStream(response, identity);
    }
    const { serve } = isListen ? await listen(response, caller, message.params) : forCalls;
    await serve(
      Object.assign(request, { auth: { ...identity, extra: { caller } } }) as never,
      response,
      message,
    );
  }

  return {
    async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const identity = await auth.identify(request.headers.authorization);
      const work: Promise<unknown>[] = [];
      const caller: Caller = { ...identity.extra, id: identity.clientId, scopes: identity.scopes, work };
      await admit(store, deployment, caller.id, settings.rateLimit);
      if (response.closed) return;
      if (
        request.method === "GET" &&
        request.headers.accept?.includes("text/event-stream") &&
        isLegacy(request)
      ) {
        auth.permit(identity, "GET", {});
        holdStream(response, identity);
        return eventStreams.open(caller.id, response);
      }
      calls.take(response);
      try {
        await answer(request, response, identity, caller);
        // Hanging up frees no slot while the work goes on, or is about to start.
        if (response.destroyed && !response.writableFinished) await nextTurn();
      } finally {
        await Promise.allSettled(work);
        calls.held.delete(response);
      }
    },

    open: () => ({ calls: calls.held.size, subscriptions: streams.held.size }),

    /** Ends the streams, whose clients then connect to another replica. */
    endStreams(): void {
      for (const stream of streams.held) stream.destroy();
    },
  };
}

function isLegacy({ headers }: IncomingMessage): boolean {
  return String(headers["mcp-protocol-version"] ?? "2025") < "2026";
}
