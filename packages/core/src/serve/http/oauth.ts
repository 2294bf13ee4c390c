import { type AuthInfo, OAuthError, OAuthErrorCode } from "@modelcontextprotocol/server";
import {
  createRemoteJWKSet,
  customFetch,
  errors,
  type JWTPayload,
  type JWTVerifyGetKey,
  jwtVerify,
} from "jose";
import * as z from "zod";
import { FerruleError } from "../../errors/error.ts";
import { upstreamFetch } from "../../upstream/fetch.ts";
import { secureUrl } from "./address.ts";
import { refuse } from "./error.ts";

// A token signed with a key that the issuer has withdrawn stops working within the sum of these two.
const KEYS_KEPT_MS = 5 * 60_000;
const VERDICT_KEPT_MS = 60_000;
const VERDICTS_KEPT = 10_000;
/** An unknown key id fetches the keys again, but no more often than this. */
const REFETCH_AFTER_MS = 2000;

/** Verifies an issuer's JWT access tokens. The issuer is first contacted when a token arrives. */
export function jwtVerifier(issuer: string, audience: string): (token: string) => Promise<AuthInfo> {
  const issuerUrl = secureUrl(issuer, "--oauth-issuer");
  const verdicts = new Map<string, { auth: AuthInfo; until: number }>();
  let keys: Promise<JWTVerifyGetKey> | undefined;
  const keyFor: JWTVerifyGetKey = async (header, token) => {
    if (!keys) {
      keys = discoverKeys(issuer, issuerUrl);
      keys.catch(() => setTimeout(() => (keys = undefined), REFETCH_AFTER_MS).unref());
    }
    return (await keys)(header, token);
  };

  return async (token) => {
    const known = verdicts.get(token);
    if (known && known.until > Date.now()) return known.auth;
    const { payload } = await jwtVerify(token, keyFor, {
      issuer,
      audience,
      requiredClaims: ["exp", "sub"],
    }).catch(explain);
    const auth = {
      token,
      clientId: `oauth:${payload.sub}`,
      scopes: scopesOf(payload),
      expiresAt: payload.exp,
    };
    if (verdicts.size >= VERDICTS_KEPT) verdicts.clear();
    verdicts.set(token, { auth, until: Date.now() + VERDICT_KEPT_MS });
    return auth;
  };
}

/** `scope` is the standard claim. Okta and Entra ID use `scp`. */
function scopesOf({ scope, scp }: JWTPayload): string[] {
  return [scope ?? scp].flat().flatMap((names) => (typeof names === "string" ? names.split(" ") : []));
}

/** Tells a bad token from an issuer that is down, since only the first should make a client sign in again. */
function explain(error: Error): never {
  const issuersFault = /^ERR_(?:JOSE_GENERIC|JWKS_TIMEOUT|JWKS_INVALID)$/;
  if (error instanceof errors.JOSEError && !issuersFault.test(error.code)) {
    throw new OAuthError(OAuthErrorCode.InvalidToken, error.message);
  }
  const what = `The issuer's keys cannot be fetched (${error instanceof FerruleError ? error.what : error.message})`;
  throw refuse(503, new FerruleError("unavailable", what, "Try again shortly"), { "retry-after": "5" });
}

async function discoverKeys(issuer: string, { origin, pathname }: URL): Promise<JWTVerifyGetKey> {
  const fetch = upstreamFetch({ service: "The issuer", timeoutMs: 5000, maxBytes: 1024 * 1024 });
  const path = pathname.replace(/\/$/, "");
  const Metadata = z.object({ issuer: z.string(), jwks_uri: z.string() });
  let problem = "it publishes no metadata with a jwks_uri";
  for (const location of [
    `${path}/.well-known/openid-configuration`,
    `/.well-known/oauth-authorization-server${path}`,
  ]) {
    const response = await fetch(origin + location);
    const metadata = Metadata.safeParse(await response.json().catch(() => undefined)).data;
    if (metadata?.issuer === issuer) {
      const options = { cacheMaxAge: KEYS_KEPT_MS, cooldownDuration: REFETCH_AFTER_MS, [customFetch]: fetch };
      return createRemoteJWKSet(secureUrl(metadata.jwks_uri, "jwks_uri"), options);
    }
    if (metadata) problem = `it calls itself ${metadata.issuer}, which --oauth-issuer must match exactly`;
  }
  throw new Error(problem);
}
