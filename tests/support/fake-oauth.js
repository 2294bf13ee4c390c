// The OAuth endpoints of GitHub (a GitHub App's user tokens) and Slack (user tokens with rotation), from their docs.
import { hash, randomBytes } from "node:crypto";

export const CLIENT = { id: "the-client-id", secret: "the-client-secret-for-tests" };
const CONSENT = '<form method="post"><label>Account <input name="name"></label><button>Allow</button></form>';

const DIALECTS = {
  github: {
    authorize: "/login/oauth/authorize",
    token: "/login/oauth/access_token",
    prefixes: ["ghu_", "ghr_"],
    errors: {
      client: "incorrect_client_credentials",
      code: "bad_verification_code",
      refresh: "bad_refresh_token",
    },
    // A refresh ends both old tokens at once.
    keepsOldToken: false,
    graceMs: 0,
    failure: (error) => ({ error }),
    success: (tokens) => ({
      ...tokens,
      refresh_token_expires_in: 15_897_600,
      scope: "",
      token_type: "bearer",
    }),
  },
  slack: {
    authorize: "/oauth/v2/authorize",
    token: "/api/oauth.v2.access",
    prefixes: ["xoxe.xoxp-1-", "xoxe-1-"],
    errors: { client: "bad_client_secret", code: "invalid_code", refresh: "invalid_refresh_token" },
    keepsOldToken: true,
    // A used refresh token ends after "a short grace period", whose length Slack does not give.
    graceMs: 10_000,
    failure: (error) => ({ ok: false, error }),
    success: (tokens, isRefresh) => ({
      ok: true,
      team: { id: "T1" },
      ...(isRefresh
        ? { ...tokens, token_type: "user" }
        : { authed_user: { id: "U1", ...tokens, token_type: "user" } }),
    }),
  },
};

/** `api(request, name)` answers everything else. `name` is the token's owner, or nothing if the token is not good. */
export function fakeOAuth(service, api) {
  const dialect = DIALECTS[service];
  const [codes, accessTokens, refreshTokens] = [new Map(), new Map(), new Map()];
  const fake = { lifetime: 3600, refreshes: 0, refused: 0, issued: [], asked: [], answer, revoke };
  fake.graceMs = dialect.graceMs;
  const newSecret = (prefix) => prefix + randomBytes(18).toString("hex");

  function issue(name, isRefresh) {
    const [access_token, refresh_token] = dialect.prefixes.map(newSecret);
    accessTokens.set(access_token, { name, expires: Date.now() + fake.lifetime * 1000 });
    refreshTokens.set(refresh_token, { name, access_token });
    fake.issued.push(access_token, refresh_token);
    return dialect.success({ access_token, refresh_token, expires_in: fake.lifetime }, isRefresh);
  }

  function exchange({
    client_id,
    client_secret,
    grant_type,
    refresh_token,
    code,
    redirect_uri,
    code_verifier,
  }) {
    const fail = (kind) => {
      fake.refused++;
      return dialect.failure(dialect.errors[kind]);
    };
    if (client_id !== CLIENT.id || client_secret !== CLIENT.secret) return fail("client");
    if (grant_type === "refresh_token") {
      const grant = refreshTokens.get(refresh_token);
      if (!grant || Date.now() >= grant.expires) return fail("refresh");
      grant.expires ??= Date.now() + fake.graceMs;
      if (!dialect.keepsOldToken) accessTokens.delete(grant.access_token);
      fake.refreshes++;
      return issue(grant.name, true);
    }
    const grant = codes.get(code);
    const challenge = code_verifier && hash("sha256", code_verifier, "base64url");
    if (!codes.delete(code) || grant.redirect_uri !== redirect_uri || grant.code_challenge !== challenge)
      return fail("code");
    return issue(grant.name, false);
  }

  function revoke(name) {
    for (const tokens of [accessTokens, refreshTokens])
      for (const [token, grant] of tokens) if (grant.name === name) tokens.delete(token);
  }

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url);
    const form = async () => Object.fromEntries(new URLSearchParams(await request.text()));
    if (pathname === dialect.token) {
      const result = exchange(await form());
      await fake.beforeAnswering?.();
      return Response.json(result);
    }
    if (pathname !== dialect.authorize) {
      const grant = accessTokens.get(request.headers.get("authorization")?.split(" ")[1]);
      return api(request, grant?.expires > Date.now() ? grant.name : undefined);
    }
    if (request.method === "GET") return new Response(CONSENT, { headers: { "content-type": "text/html" } });
    const query = Object.fromEntries(searchParams);
    const code = newSecret("");
    codes.set(code, { ...query, ...(await form()) });
    fake.asked.push(query);
    return Response.redirect(
      `${query.redirect_uri}?${new URLSearchParams({ code, state: query.state })}`,
      302,
    );
  }

  return fake;
}
