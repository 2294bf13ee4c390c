import * as oauth from "openid-client";
import type { OAuthService } from "../../define/account.ts";
import { FerruleError, isFerruleError, toFerruleError } from "../../errors/error.ts";
import { secureUrl } from "../../upstream/address.ts";
import { upstreamFetch } from "../../upstream/fetch.ts";

export type Tokens = {
  access: string;
  refresh?: string | undefined;
  /** Times in milliseconds. A token that does not expire has neither. */
  expiresAt?: number;
  refreshAt?: number;
};

export const TOKEN_TIMEOUT_MS = 10_000;
const REFRESH_EARLY_MS = 5 * 60_000;
/** The errors of the standard, GitHub and Slack for a grant that has ended. Any other error may be temporary. */
const GRANT_ENDED =
  /^(?:invalid_grant|bad_refresh_token|invalid_refresh_token|token_revoked|token_expired|account_inactive)$/;

/** The OAuth client for one service. */
export class Provider {
  readonly service: OAuthService;
  readonly #client: oauth.Configuration;

  constructor(service: OAuthService) {
    const { title, clientId, clientSecret, authorizeUrl, tokenUrl, tokensIn } = service;
    if (!clientSecret)
      throw new FerruleError("invalid", `The OAuth client for ${title} has no secret`, "Set it too");
    this.service = service;
    const { origin } = secureUrl(authorizeUrl, `The address of ${title}`);
    secureUrl(tokenUrl, `The address of ${title}`);
    const endpoints = { issuer: origin, authorization_endpoint: authorizeUrl, token_endpoint: tokenUrl };
    this.#client = new oauth.Configuration(endpoints, clientId, clientSecret);
    // Both addresses were checked above, and may be plain HTTP on this machine.
    oauth.allowInsecureRequests(this.#client);
    this.#client.timeout = TOKEN_TIMEOUT_MS / 1000;
    const fetch = upstreamFetch({ service: title, maxBytes: 1024 * 1024 });
    // Some services answer an error with 200, or call a bearer token something else.
    this.#client[oauth.customFetch] = async (url, init) => {
      const body = (await (await fetch(url, init as RequestInit)).json()) as Record<string, unknown>;
      if (body.error) return Response.json({ error: body.error }, { status: 400 });
      const { access_token, refresh_token, expires_in } = (tokensIn?.(body) ?? body) as Record<
        string,
        unknown
      >;
      return Response.json({ access_token, refresh_token, expires_in, token_type: "bearer" });
    };
  }

  async authorizeUrl(redirect_uri: string, state: string, verifier: string): Promise<URL> {
    const { parameters, pkce = true } = this.service;
    const challenge = {
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    };
    return oauth.buildAuthorizationUrl(this.#client, {
      ...parameters,
      redirect_uri,
      state,
      ...(pkce && challenge),
    });
  }

  async exchange(callback: URL, expectedState: string, verifier: string): Promise<Tokens> {
    // Each service has a callback of its own, which already tells them apart.
    callback.searchParams.delete("iss");
    const pkceCodeVerifier = this.service.pkce === false ? undefined : verifier;
    const response = oauth.authorizationCodeGrant(this.#client, callback, {
      expectedState,
      pkceCodeVerifier,
    });
    return tokensOf(await response.catch((error) => Promise.reject(oauthFailure(this.service.title, error))));
  }

  /** Gets new tokens, or nothing if the grant has ended. */
  async refresh(token: string): Promise<Tokens | undefined> {
    try {
      const tokens = tokensOf(await oauth.refreshTokenGrant(this.#client, token));
      return { ...tokens, refresh: tokens.refresh ?? token };
    } catch (error) {
      if (GRANT_ENDED.test((error as { error?: string }).error ?? "")) return undefined;
      throw new FerruleError(
        "unavailable",
        oauthFailure(this.service.title, error).what,
        "Try again shortly",
      );
    }
  }
}

function tokensOf({
  access_token: access,
  refresh_token: refresh,
  expires_in,
}: oauth.TokenEndpointResponse): Tokens {
  if (!expires_in) return { access, refresh };
  const expiresAt = Date.now() + expires_in * 1000;
  return { access, refresh, expiresAt, refreshAt: expiresAt - Math.min(REFRESH_EARLY_MS, expires_in * 250) };
}

/** Makes the error for a failed OAuth step. It shows only the response's error code, since the rest may hold a token. */
export function oauthFailure(title: string, thrown: unknown): FerruleError {
  const known = toFerruleError(thrown);
  if (!isFerruleError(known, "internal"))
    return new FerruleError("unavailable", (known as FerruleError).what, "Start again");
  const { error, message } = thrown as Error & { error?: string };
  return new FerruleError(
    "denied",
    `${title} did not complete the sign-in (${error ?? message})`,
    "Start again",
  );
}
