import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, Server as SocketServer } from "node:net";
import { join } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { App } from "../../call/app.ts";
import { FerruleError } from "../../errors/error.ts";
import type { CommonSettings } from "../options.ts";
import { openStore } from "../store/open.ts";
import { parseAddress, parsePublicUrl } from "./address.ts";
import { createRoutes, type LogEvent } from "./routes.ts";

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
  const { httpToken, httpSecret, oauthIssuer: issuer, oauthClientSecret, storeUrl, metricsToken } = settings;
  const madeToken = httpToken || issuer ? undefined : randomBytes(32).toString("base64url");
  for (const [name, secret] of Object.entries({
    FERRULE_HTTP_TOKEN: httpToken ?? madeToken,
    FERRULE_HTTP_SECRET: httpSecret,
    FERRULE_METRICS_TOKEN: metricsToken,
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

  for (const secret of [oauthClientSecret, storeUrl]) if (secret) app.runtime.secrets.add(secret);
  const store = await openStore(storeUrl, join(app.runtime.stateDir, "_store"), (message) =>
    app.runtime.log(message),
  );
  const metrics = metricsToken ? (await import("./metrics.ts")).createMetrics() : undefined;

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
  const routes = createRoutes(app, {
    settings,
    resource,
    localUrl,
    token: httpToken ?? madeToken,
    store,
    metrics,
    log,
  });
  /** Requests wait while the listener's queue is emptied, since work on them would slow that down. */
  let stopping: Promise<unknown> | undefined;
  server.on("request", (request, response) =>
    stopping ? stopping.then(() => routes.handle(request, response)) : routes.handle(request, response),
  );
  log("listening", { url: localUrl.href, publicUrl: publicUrl?.href, issuer, token: madeToken });
  app.runtime.warmUp();

  return {
    url: localUrl,
    async close(): Promise<void> {
      log("stopping");
      const deadline = sleep(DRAIN_MS, undefined, { ref: false });
      const stopped = stopAccepting(server).finally(() => routes.drain());
      stopping = stopped;
      const { closed } = await stopped;
      const sweep = setInterval(() => {
        routes.drain();
        server.closeIdleConnections();
      }, IDLE_GRACE_MS);
      server.on("request", () => sweep.refresh());
      await Promise.race([closed.then(() => app.runtime.close()), deadline]);
      clearInterval(sweep);
      server.close().closeAllConnections();
      store.close();
      log("stopped");
    },
  };
}

/**
 * Closes the listener once its queue is empty, since a connection still queued would be reset. Node accepts one
 * a turn.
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
