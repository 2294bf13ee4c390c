import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import Provider from "oidc-provider";

const SCOPES = "demo:read demo:write";

async function signingKey(kid) {
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  return { privateKey, jwk: { ...(await exportJWK(privateKey)), kid, alg: "RS256", use: "sig" } };
}

const SIGN_IN = '<form method="post"><label>Name <input name="name"></label><button>Sign in</button></form>';

/**
 * A real authorization server on loopback. `alice` signs in and consents without a page, unless it `asksName`.
 * `clients` are registered beforehand, and `format` is that of its access tokens.
 */
export async function startIssuer({ clients = [], asksName = false, format = "jwt" } = {}) {
  const http = createServer().listen(0, "127.0.0.1");
  await once(http, "listening");
  const url = `http://127.0.0.1:${http.address().port}`;
  const keys = [];
  let provider;

  async function rotate() {
    keys.unshift(await signingKey(`key-${keys.length}`));
    provider = new Provider(url, {
      jwks: { keys: keys.map(({ jwk }) => jwk) },
      clients,
      cookies: { keys: ["for-tests-only"] },
      scopes: ["openid", ...SCOPES.split(" ")],
      pkce: { required: () => true },
      findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
      ttl: { AccessToken: 600, IdToken: 600, Grant: 600, Interaction: 600, Session: 600 },
      features: {
        devInteractions: { enabled: false },
        introspection: { enabled: true, allowedPolicy: () => true },
        registration: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_, audience) => ({ scope: SCOPES, audience, accessTokenFormat: format }),
        },
      },
    });
  }
  await rotate();

  http.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    const { params } = await provider.interactionDetails(request, response);
    if (asksName && request.method === "GET")
      return response.setHeader("content-type", "text/html").end(SIGN_IN);
    const accountId = asksName ? new URLSearchParams(await text(request)).get("name") : "alice";
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    if (params.resource) grant.addResourceScope(params.resource, params.scope);
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    url,
    rotate,
    close: () => http.close().closeAllConnections(),
    /** A token with any claims, signed with the current key. */
    sign: (claims) =>
      new SignJWT({
        iss: url,
        sub: "alice",
        scope: SCOPES,
        exp: Math.floor(Date.now() / 1000) + 600,
        ...claims,
      })
        .setProtectedHeader({ alg: "RS256", kid: keys[0].jwk.kid })
        .sign(keys[0].privateKey),
    /** Plays the browser: follows redirects with cookies, and returns the query sent to the client. */
    async authorize(start) {
      const cookies = new Map();
      let location = new URL(start);
      while (location.origin === url) {
        const response = await fetch(location, {
          redirect: "manual",
          headers: { cookie: [...cookies.values()].join("; ") },
        });
        for (const cookie of response.headers.getSetCookie())
          cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
        if (!response.headers.has("location")) throw new Error(await response.text());
        location = new URL(response.headers.get("location"), location);
      }
      return location.searchParams;
    },
  };
}
