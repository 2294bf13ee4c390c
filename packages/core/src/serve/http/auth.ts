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
import { HttpError } from "./error.ts";
import { jwtVerifier } from "./oauth.ts";

/** The caller's name in the audit log, for everyone who holds the shared token. */
export const SHARED_CALLER = "token";

export interface AuthOptions {
  resource: URL;
  token: string | undefined;
  issuer: string | undefined;
  audience: string | undefined;
}

const Target = z.object({
  name: z.string().catch(""),
  uri: z.string().catch(""),
  ref: z.object({ name: z.string().optional(), uri: z.string().catch("") }).catch({ uri: "" }),
});

/** Says who a request is from and whether their scopes cover it, in the words of OAuth 2.1. */
export function authority(app: App, { resource, token, issuer, audience = resource.href }: AuthOptions) {
  const scopes = app.runtime.mounts.flatMap(({ server }) => {
    const writes = !app.runtime.options.readOnly && server.tools.some(({ effect }) => effect !== "read");
    return [scopeOf(server, "read"), ...(writes ? [scopeOf(server, "add")] : [])];
  });
  const resourceMetadataUrl = issuer && getOAuthProtectedResourceMetadataUrl(resource);
  const verifyJwt = issuer && jwtVerifier(issuer, audience);
  const digest = (text: string) => hash("sha256", text, "buffer");
  const sharedDigest = token && digest(token);

  async function verifyAccessToken(given: string): Promise<AuthInfo> {
    if (sharedDigest && timingSafeEqual(digest(given), sharedDigest)) {
      return { token: given, clientId: SHARED_CALLER, scopes, expiresAt: Number.POSITIVE_INFINITY };
    }
    if (verifyJwt) return verifyJwt(given);
    throw new OAuthError(OAuthErrorCode.InvalidToken, "The token is not this server's");
  }

  const challenge = (error: OAuthError, requiredScopes: string[] = []) =>
    new HttpError(error.message, bearerAuthChallengeResponse(error, { resourceMetadataUrl, requiredScopes }));

  return {
    /** RFC 9728, when there is an issuer to send clients to. */
    metadata: issuer && {
      resource: resource.href,
      authorization_servers: [issuer],
      scopes_supported: scopes,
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
      const missing = [...needed].filter((scope) => !held.includes(scope));
      if (missing.length === 0) return;
      const { name, uri } = Target.parse(params);
      app.runtime.audit({
        caller: auth.clientId,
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
