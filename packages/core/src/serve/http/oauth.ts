import { type AuthInfo, OAuthError, OAuthErrorCode } from "@modelcontextprotocol/server";
import {
  createRemoteJWKSet,
  customFetch,
  errors,
  type JWTPayload,
  type JWTVerifyGetKey,
  jwtVerify,
} from "jose";
import { LRUCache } from "lru-cache";
import { tokenIntrospection } from "openid-client";
import { FerruleError, toFerruleError } from "../../errors/error.ts";
import type { CommonSettings } from "../options.ts";
import { refuse } from "./error.ts";
import { type Issuer, REFETCH_AFTER_MS } from "./issuer.ts";

// A token signed with a key that the issuer has withdrawn stops working within the sum of these two.
const KEYS_KEPT_MS = 5 * 60_000;
const RESULT_KEPT_MS = 60_000;
const RESULTS_KEPT = 20_000;
/** For a token from an issuer whose clock is ahead. One that has expired is refused all the same. */
const CLOCK_TOLERANCE_SECONDS = 30;

const invalid = (why: string) => new OAuthError(OAuthErrorCode.InvalidToken, why);

/** Verifies an issuer's access tokens: a JWT by its signature, and any other by asking the issuer (RFC 7662). */
export function tokenVerifier(
  issuer: Issuer,
  audience: string,
  settings: CommonSettings,
): (token: string) => Promise<AuthInfo> {
  const results = new LRUCache<string, Promise<AuthInfo>>({ max: RESULTS_KEPT, ttl: RESULT_KEPT_MS });
  let keys: JWTVerifyGetKey | undefined;
  const keyFor: JWTVerifyGetKey = async (header, token) => {
    const { jwks_uri = "" } = (await issuer.client()).serverMetadata();
    const options = {
      cacheMaxAge: KEYS_KEPT_MS,
      cooldownDuration: REFETCH_AFTER_MS,
      [customFetch]: issuer.fetch,
    };
    keys ??= createRemoteJWKSet(new URL(jwks_uri), options);
    return keys(header, token);
  };

  async function claimsOf(token: string): Promise<JWTPayload> {
    if (/^ey[\w-]+\.[\w-]+\.[\w-]*$/.test(token)) {
      const checks = {
        issuer: issuer.id,
        audience,
        requiredClaims: ["exp"],
        clockTolerance: CLOCK_TOLERANCE_SECONDS,
      };
      return (await jwtVerify(token, keyFor, checks)).payload;
    }
    const client = settings.oauthClientId ? await issuer.client() : undefined;
    if (!client?.serverMetadata().introspection_endpoint)
      throw invalid(
        "The token is not a JWT. Introspection needs --oauth-client-id, and an issuer that offers it",
      );
    const claims = await tokenIntrospection(client, token, { token_type_hint: "access_token" });
    if (!claims.active || !claims.exp || /refresh|^id$/i.test(claims.token_type ?? ""))
      throw invalid("The token is not an active access token");
    if (![claims.aud].flat().includes(audience) || (claims.iss ?? issuer.id) !== issuer.id)
      throw invalid("The token is for another server");
    return claims;
  }

  async function verify(token: string): Promise<AuthInfo> {
    const claims = await claimsOf(token).catch(throwTokenError);
    const person = issuer.personOf(claims);
    if (!person) throw invalid("The token names no subject");
    const client = claims.azp ?? claims.client_id ?? claims.cid;
    const extra = { name: person.name, client: typeof client === "string" ? client : undefined };
    return { token, clientId: person.id, scopes: scopesOf(claims, settings), expiresAt: claims.exp, extra };
  }

  return (token) => {
    let result = results.get(token);
    if (!result) {
      result = verify(token);
      results.set(token, result);
      result.catch(() => results.delete(token));
    }
    return result;
  };
}

/** `scope` is the standard claim. Okta and Entra ID use `scp`, and Entra ID leaves the prefix out there. */
function scopesOf(claims: JWTPayload, { oauthScopeClaim, oauthScopePrefix = "" }: CommonSettings): string[] {
  const at = (path: string) =>
    claims[path] ??
    path.split(".").reduce<unknown>((value, key) => (value as JWTPayload | undefined)?.[key], claims);
  return (oauthScopeClaim.length > 0 ? oauthScopeClaim.map(at) : [claims.scope ?? claims.scp])
    .flat()
    .flatMap((names) => (typeof names === "string" ? names.split(" ") : []))
    .map((scope) => (scope.startsWith(oauthScopePrefix) ? scope.slice(oauthScopePrefix.length) : scope));
}

/** Tells a bad token from an issuer that is down, since only the first should make a client sign in again. */
function throwTokenError(error: Error): never {
  if (error instanceof OAuthError) throw error;
  const issuersFault = /^ERR_(?:JOSE_GENERIC|JWKS_TIMEOUT|JWKS_INVALID)$/;
  if (error instanceof errors.JOSEError && !issuersFault.test(error.code)) throw invalid(error.message);
  const what = `The token cannot be checked (${toFerruleError(error).what})`;
  throw refuse(503, new FerruleError("unavailable", what, "Try again shortly"), { "retry-after": "5" });
}
