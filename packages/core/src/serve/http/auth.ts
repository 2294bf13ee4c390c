import { hash, timingSafeEqual } from "node:crypto";
import {
  type AuthInfo,
  bearerAuthChallengeResponse,
  getOAuthProtectedResourceMetadataUrl,
  OAuthError,
  OAuthErrorCode,
  verifyBearerToken,
} from "@modelcontextprotocol/server";
import * as z from "zod";
import type { App } from "../../call/app.ts";
import { scopeOf } from "../../call/runtime.ts";
import { listenedUris } from "../listen.ts";
import type { CommonSettings } from "../options.ts";
import { HttpError } from "./error.ts";
import type { Issuer } from "./issuer.ts";
import { tokenVerifier } from "./oauth.ts";

/** The caller's name in the audit log, for everyone who holds the shared token. */
export const SHARED_CALLER = "token";

export interface AuthOptions {
  resource: URL;
  token: string | undefined;
  issuer: Issuer | undefined;
  settings: CommonSettings;
}

const Target = z.object({
  name: z.string().catch(""),
  uri: z.string().catch(""),
  ref: z.object({ name: z.string().optional(), uri: z.string().catch("") }).catch({ uri: "" }),
});

/** Finds who a request is from, and checks their scopes. It refuses with OAuth 2.1's errors. */
export function createAuth(app: App, { resource, token, issuer, settings }: AuthOptions) {
  const scopes = app.runtime.mounts.flatMap(({ server }) => {
    const writes = !app.runtime.options.readOnly && server.tools.some(({ effect }) => effect !== "read");
    return [scopeOf(server, "read"), ...(writes ? [scopeOf(server, "add")] : [])];
  });
  const resourceMetadataUrl = issuer && getOAuthProtectedResourceMetadataUrl(resource);
  const verifyToken = issuer && tokenVerifier(issuer, settings.oauthAudience ?? resource.href, settings);
  // A client is told to ask for the least at first, and for more when a call needs it.
  const readScopes = scopes.filter((scope) => scope.endsWith(":read"));
  const withPrefix = (scope: string) => (settings.oauthScopePrefix ?? "") + scope;

  async function verifyAccessToken(given: string): Promise<AuthInfo> {
    if (token && isSameToken(given, token)) {
      return { token: given, clientId: SHARED_CALLER, scopes, expiresAt: Number.POSITIVE_INFINITY };
    }
    if (verifyToken) return verifyToken(given);
    throw new OAuthError(OAuthErrorCode.InvalidToken, "The token is not this server's");
  }

  const challenge = (error: OAuthError, wanted = issuer ? readScopes : []) =>
    new HttpError(
      error.message,
      bearerAuthChallengeResponse(error, { resourceMetadataUrl, requiredScopes: wanted.map(withPrefix) }),
    );

  return {
    /** RFC 9728, when there is an issuer to send clients to. */
    metadata: issuer && {
      resource: resource.href,
      authorization_servers: [issuer.id],
      scopes_supported: readScopes.map(withPrefix),
      bearer_methods_supported: ["header"],
      resource_name: app.name,
    },

    identify: (authorization: string | undefined): Promise<AuthInfo> =>
      verifyBearerToken(authorization, { verifier: { verifyAccessToken } }).catch((error: unknown) => {
        throw error instanceof OAuthError ? challenge(error) : error;
      }),

    /** The pipeline checks scopes too. This check comes first so that a client learns which to ask for. */
    permit(auth: AuthInfo, method: unknown, params: unknown): void {
      const held = auth.scopes.filter((scope) => scopes.includes(scope));
      const needed = new Set(scopesNeeded(app, method, params).filter((scope) => scope !== undefined));
      const missing =
        held.length === 0
          ? [...new Set([...readScopes, ...needed])]
          : [...needed].filter((scope) => !held.includes(scope));
      if (missing.length === 0) return;
      const { name, uri } = Target.safeParse(params).data ?? {};
      app.runtime.audit({
        caller: auth.clientId,
        ...auth.extra,
        tool: name || String(method),
        target: uri || undefined,
        outcome: "denied",
        ms: 0,
      });
      const error = new OAuthError(OAuthErrorCode.InsufficientScope, `The token lacks ${missing.join(" ")}`);
      throw challenge(error, [...held, ...missing]);
    },
  };
}

/** Compares in constant time. */
export function isSameToken(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}

function scopesNeeded({ tools, resources, prompts }: App, method: unknown, params: unknown) {
  const target = Target.safeParse(params).data;
  if (!target) return [];
  const { name, uri, ref } = target;
  switch (method) {
    case "tools/call":
      return [tools.scope(name)];
    case "prompts/get":
      return [prompts.scope(name)];
    case "resources/read":
    case "resources/subscribe":
      return [resources.scope(uri)];
    case "completion/complete":
      return [ref.name ? prompts.scope(ref.name) : resources.scope(ref.uri)];
    case "subscriptions/listen":
      return listenedUris(params).map((listened) => resources.scope(listened));
    default:
      return [];
  }
}
