import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { type AddressInfo, Server as SocketServer } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import {
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import type { App } from "../../call/app.ts";
import { FerruleError, toFerruleError } from "../../errors/error.ts";
import { clip } from "../../text/format.ts";
import type { CommonSettings } from "../options.ts";
import { parseAddress, parsePublicUrl } from "./address.ts";
import { authority } from "./auth.ts";
import { mcpEndpoint } from "./endpoint.ts";
import { HttpError, refuse, send } from "./error.ts";

export type LogEvent = (event: string, fields?: Record<string, unknown>) => void;

const MIN_SECRET_LENGTH = 16;
/** Orchestrators wait 30 s before they kill. */
const DRAIN_MS = 25_000;
/** A proxy may be sending on a connection that looks idle, so those are closed only after this long without requests. */
const IDLE_GRACE_MS = 1000;
const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  connectionsCheckingInterval: 1000,
  // Longer than load balancers keep theirs, so that they are the ones to close.
  keepAliveTimeout: 65_000,
};
const SILENT_CONNECTION_MS = 5 * 60_000;

/** Listens, and resolves with the URL and a `close` that finishes the calls in flight. */
export async function listenOnHttp(app: App, settings: CommonSettings & { http: string }, log: LogEvent) {
  const { host, port } = parseAddress(settings.http);
  const publicUrl = settings.publicUrl ? parsePublicUrl(settings.publicUrl) : undefined;
  const { httpToken, httpSecret, oauthIssuer: issuer, oauthAudience: audience } = settings;
  const madeToken = httpToken || issuer ? undefined : randomBytes(32).toString("base64url");
  for (const [name, secret] of Object.entries({
    FERRULE_HTTP_TOKEN: httpToken ?? madeToken,
    FERRULE_HTTP_SECRET: httpSecret,
  })) {
    if (secret === undefined) continue;
    if (secret.length < MIN_SECRET_LENGTH || /\s/.test(secret)) {
      throw new FerruleError(
        "invalid",
        `${name} is too easy to guess, or has spaces`,
        `Use ${MIN_SECRET_LENGTH} or more random characters`,
      );
    }
    app.runtime.secrets.add(secret);
  }

  const server = createServer(TIMEOUTS).setTimeout(SILENT_CONNECTION_MS);
  await once(server.listen({ host: host.replace(/^\[|\]$/g, ""), port, backlog: 4096 }), "listening").catch(
    (error) => {
      throw new FerruleError(
        "unavailable",
        `${host}:${port} cannot be used (${error.code})`,
        "Choose another address",
      );
    },
  );
  const isWildcard = host === "0.0.0.0" || host === "[::]";
  const localUrl = new URL(
    `http://${isWildcard ? "localhost" : host}:${(server.address() as AddressInfo).port}/mcp`,
  );
  const resource = publicUrl ?? localUrl;
  const hostnames = [...localhostAllowedHostnames(), localUrl.hostname, resource.hostname];
  const auth = authority(app, { resource, token: httpToken ?? madeToken, issuer, audience });
  const endpoint = mcpEndpoint(app, auth, settings);
  let draining = false;

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = (request.url ?? "").split("?", 1)[0]?.replace(/\/$/, "");
    if (draining) response.setHeader("connection", "close");
    // Before the Host check, since a load balancer asks by address.
    if (path === "/health")
      return send(Response.json({ ok: !draining }, { status: draining ? 503 : 200 }), response);
    for (const check of [
      validateHostHeader(request.headers.host, hostnames),
      validateOriginHeader(request.headers.origin, hostnames),
    ]) {
      if (!check.ok)
        throw refuse(
          403,
          new FerruleError("denied", clip(check.message, 200), "Use the server's --public-url"),
        );
    }
    if (path === "/mcp" || path === resource.pathname) return endpoint.handle(request, response);
    if (auth.metadata && path?.startsWith("/.well-known/oauth-protected-resource"))
      return send(Response.json(auth.metadata), response);
    throw refuse(
      404,
      new FerruleError("not_found", "There is no such route", "Connect to /mcp with Streamable HTTP"),
    );
  }

  server.on("request", (request, response) =>
    route(request, response).catch((error: unknown) => {
      if (response.headersSent || response.closed) return void response.destroy();
      const refusal = error instanceof HttpError ? error : refuse(500, toFerruleError(error));
      const reason = app.runtime.secrets.redact(refusal.message);
      log("refused", { status: refusal.response.status, reason, address: request.socket.remoteAddress });
      // Discards an unread body, so that the client gets to read the refusal.
      request.resume();
      return send(refusal.response, response);
    }),
  );
  log("listening", { url: localUrl.href, publicUrl: publicUrl?.href, issuer, token: madeToken });
  app.runtime.warmUp();

  return {
    url: localUrl,
    async close(): Promise<void> {
      log("stopping");
      const deadline = sleep(DRAIN_MS, undefined, { ref: false });
      const { closed } = await stopAccepting(server);
      draining = true;
      const sweep = setInterval(() => {
        endpoint.endStreams();
        server.closeIdleConnections();
      }, IDLE_GRACE_MS);
      server.on("request", () => sweep.refresh());
      endpoint.endStreams();
      await Promise.race([closed.then(() => app.runtime.close()), deadline]);
      clearInterval(sweep);
      server.close().closeAllConnections();
      log("stopped");
    },
  };
}

/**
 * Closes the listener once its queue is empty, since a connection still queued would be reset. Node accepts one
 * a turn, so under load that can take seconds.
 */
async function stopAccepting(server: Server): Promise<{ closed: Promise<unknown> }> {
  let quietTurns = 0;
  server.on("connection", () => {
    quietTurns = 0;
  });
  for (
    const started = performance.now();
    quietTurns < 2 && performance.now() - started < DRAIN_MS / 2;
    quietTurns++
  )
    await nextTurn();
  // The HTTP server's own `close` would also drop idle connections at once.
  return { closed: new Promise((resolve) => SocketServer.prototype.close.call(server, resolve)) };
}
