import type { IncomingMessage, ServerResponse } from "node:http";
import {
  localhostAllowedHostnames,
  validateHostHeader,
  validateOriginHeader,
} from "@modelcontextprotocol/server";
import type { App } from "../../call/app.ts";
import { FerruleError, toFerruleError } from "../../errors/error.ts";
import { clip } from "../../text/format.ts";
import type { CommonSettings } from "../options.ts";
import type { Store } from "../store/store.ts";
import { createAuth, isSameToken } from "./auth.ts";
import { allowOrigin } from "./cors.ts";
import { mcpEndpoint } from "./endpoint.ts";
import { HttpError, refuse, send } from "./error.ts";
import { Issuer } from "./issuer.ts";
import type { createMetrics } from "./metrics.ts";
import { setUpTeam } from "./team.ts";

export type LogEvent = (event: string, fields?: Record<string, unknown>) => void;

interface RouteOptions {
  settings: CommonSettings;
  /** The public address of `/mcp`. */
  resource: URL;
  localUrl: URL;
  token: string | undefined;
  store: Store;
  metrics: ReturnType<typeof createMetrics> | undefined;
  log: LogEvent;
}

function originOf(text: string): string {
  const { origin = "null" } = URL.parse(text) ?? {};
  if (origin !== "null") return origin;
  throw new FerruleError(
    "invalid",
    `--allow-origin cannot be "${text}"`,
    "Give one such as https://app.example.com",
  );
}

export function createRoutes(
  app: App,
  { settings, resource, localUrl, token, store, metrics, log }: RouteOptions,
) {
  const hostnames = [...localhostAllowedHostnames(), localUrl.hostname, resource.hostname];
  const origins = settings.allowOrigin.map(originOf);
  const mcpPath = resource.pathname.replace(/\/$/, "");
  const base = new URL(`${mcpPath.replace(/\/mcp$/, "")}/connect`, resource);
  const issuer = settings.oauthIssuer ? new Issuer(settings.oauthIssuer, settings) : undefined;
  const auth = createAuth(app, { resource, token, issuer, settings });
  const endpoint = mcpEndpoint(app, auth, store, settings);
  const connect = setUpTeam(app, {
    settings,
    base,
    store,
    issuer,
    observe: (record) => metrics?.observe(record),
  });
  let isDraining = false;

  /** The routes of a load balancer and a monitor, which ask by address and so come before the Host check. */
  async function operatorPage(path: string, { headers }: IncomingMessage): Promise<Response | undefined> {
    if (path === "/health" || path === "/ready") {
      const ok =
        !isDraining &&
        (path === "/health" ||
          (await store.add("ready", 0, 1000).then(
            () => true,
            () => false,
          )));
      return Response.json({ ok }, { status: ok ? 200 : 503 });
    }
    if (path !== "/metrics" || !metrics) return undefined;
    if (isSameToken(headers.authorization ?? "", `Bearer ${settings.metricsToken}`))
      return metrics.page(endpoint.open());
    const error = new FerruleError("auth", "The metrics need their token", "Send FERRULE_METRICS_TOKEN");
    throw refuse(401, error, { "www-authenticate": "Bearer" });
  }

  function refuseUnless(check: { ok: true } | { ok: false; message: string }, fix: string): void {
    if (!check.ok) throw refuse(403, new FerruleError("denied", clip(check.message, 200), fix));
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = (request.url ?? "").replace(/\/?(?:\?.*)?$/s, "");
    const { host, origin = "" } = request.headers;
    if (isDraining) response.setHeader("connection", "close");
    const page = await operatorPage(path, request);
    if (page) return send(page, response);
    refuseUnless(validateHostHeader(host, hostnames), "Use the server's --public-url");
    if (auth.metadata && path.startsWith("/.well-known/oauth-protected-resource"))
      return allowOrigin("*", request, response) ? undefined : send(Response.json(auth.metadata), response);
    if (connect && path.startsWith(`${base.pathname}/`)) return send(await connect(request, path), response);
    if (!origins.includes(origin))
      refuseUnless(
        validateOriginHeader(request.headers.origin, hostnames),
        "The operator can add it with --allow-origin",
      );
    else if (allowOrigin(origin, request, response)) return;
    if (path === "/mcp" || path === mcpPath) return endpoint.handle(request, response);
    throw refuse(
      404,
      new FerruleError("not_found", "There is no such route", "Connect to /mcp with Streamable HTTP"),
    );
  }

  return {
    handle: (request: IncomingMessage, response: ServerResponse) =>
      route(request, response).catch((error: unknown) => {
        if (response.headersSent || response.closed) return void response.destroy();
        const refusal = error instanceof HttpError ? error : refuse(500, toFerruleError(error));
        const { status } = refusal.response;
        log("refused", {
          status,
          reason: app.runtime.secrets.redact(refusal.message),
          address: request.socket.remoteAddress,
        });
        metrics?.refused(status);
        // Discards an unread body, so that the client gets to read the refusal.
        request.resume();
        return send(refusal.response, response);
      }),

    /** Says that the replica is going, and ends its streams. */
    drain(): void {
      isDraining = true;
      endpoint.endStreams();
    },
  };
}
