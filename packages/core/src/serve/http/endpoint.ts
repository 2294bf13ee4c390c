import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { type AuthInfo, createMcpHandler } from "@modelcontextprotocol/server";
import type { App } from "../../call/app.ts";
import { type Caller, unattended } from "../../call/exchange.ts";
import { FerruleError } from "../../errors/error.ts";
import { ApprovalState } from "../approval-state.ts";
import { honourListen, listenedUris } from "../listen.ts";
import type { CommonSettings } from "../options.ts";
import { protocolServer } from "../protocol.ts";
import { MAX_WATCHED_URIS, Watches } from "../watches.ts";
import type { authority } from "./auth.ts";
import { refuse } from "./error.ts";
import { EventStreams } from "./event-streams.ts";
import { rateLimiter, readMessage, Slots } from "./limits.ts";

const MAX_STREAMS = 4096;
const LONGEST_STREAM_MS = 24 * 3_600_000;

const callerOf = (auth: AuthInfo | undefined): Caller => ({
  id: auth?.clientId ?? "",
  scopes: auth?.scopes ?? [],
});

/** `/mcp`: the token, the limits and the scopes, then the SDK's handler. */
export function mcpEndpoint(app: App, auth: ReturnType<typeof authority>, settings: CommonSettings) {
  const { runtime } = app;
  const approvals = new ApprovalState(settings.httpSecret);
  const eventStreams = new EventStreams(app);
  const onerror = (error: Error) => runtime.log(error.message.slice(0, 500));
  const handler = createMcpHandler(
    ({ era, authInfo }) => {
      const caller = callerOf(authInfo);
      return protocolServer(
        app,
        { caller, approvals, subscriptions: eventStreams.subscriptionsOf(caller.id) },
        era,
      );
    },
    { onerror, maxSubscriptions: MAX_STREAMS },
  );
  const toProtocol = toNodeHandler(handler, { onerror });
  const watches = new Watches(app, (uri) => handler.notify.resourceUpdated(uri));
  runtime.listListeners.add(() => handler.notify.resourcesChanged());
  const countRequest = rateLimiter(settings.rateLimit);
  const calls = new Slots(settings.maxInFlight, "calls");
  const streams = new Slots(MAX_STREAMS, "subscriptions");

  /** A stream lasts no longer than the token that opened it. */
  function holdStream(response: ServerResponse, { expiresAt = 0 }: AuthInfo): void {
    streams.take(response);
    const expiry = setTimeout(
      () => response.destroy(),
      Math.min(expiresAt * 1000 - Date.now(), LONGEST_STREAM_MS),
    );
    response.once("close", () => {
      clearTimeout(expiry);
      watches.remove(response);
    });
  }

  return {
    async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const identity = await auth.identify(request.headers.authorization);
      const caller = callerOf(identity);
      countRequest(caller.id);
      if (
        request.method === "GET" &&
        request.headers.accept?.includes("text/event-stream") &&
        isLegacy(request)
      ) {
        holdStream(response, identity);
        return eventStreams.open(caller.id, response);
      }
      calls.take(response);
      const message = request.method === "POST" ? await readMessage(request) : undefined;
      if (
        message?.method === "subscriptions/listen" &&
        listenedUris(message.params).length > MAX_WATCHED_URIS
      ) {
        throw refuse(
          413,
          new FerruleError(
            "too_large",
            `The request names over ${MAX_WATCHED_URIS} resources`,
            "Watch fewer",
          ),
        );
      }
      auth.permit(identity, message?.method, message?.params);
      if (message?.method === "subscriptions/listen" && !response.closed) {
        calls.release(response);
        holdStream(response, identity);
        await honourListen(message.params, (uri) => watches.add(uri, response, unattended(caller)));
      }
      await toProtocol(Object.assign(request, { auth: identity }) as never, response, message);
    },

    /** Ends the streams, whose clients then connect to another replica. */
    endStreams(): void {
      for (const stream of streams.responses) stream.destroy();
    },
  };
}

function isLegacy({ headers }: IncomingMessage): boolean {
  return String(headers["mcp-protocol-version"] ?? "2025") < "2026";
}
