import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import Provider from "oidc-provider";

const SCOPES = "demo:read demo:write";

async function signingKey(kid) {
  const { privateKey } = await generateKeyPair("RS256", { extractable: true });
  return { privateKey, jwk: { ...(await exportJWK(privateKey)), kid, alg: "RS256", use: "sig" } };
}

/** A real authorization server on loopback, at which `alice` signs in and consents without a page. */
export async function startIssuer() {
  const http = createServer().listen(0, "127.0.0.1");
  await once(http, "listening");
  const url = `http://127.0.0.1:${http.address().port}`;
  const keys = [];
  let provider;

  async function rotate() {
    keys.unshift(await signingKey(`key-${keys.length}`));
    provider = new Provider(url, {
      jwks: { keys: keys.map(({ jwk }) => jwk) },
      cookies: { keys: ["for-tests-only"] },
      scopes: ["openid", ...SCOPES.split(" ")],
      pkce: { required: () => true },
      findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
      ttl: { AccessToken: 600, Grant: 600, Interaction: 600, Session: 600 },
      features: {
        devInteractions: { enabled: false },
        registration: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_, audience) => ({ scope: SCOPES, audience, accessTokenFormat: "jwt" }),
        },
      },
    });
  }
  await rotate();

  http.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return provider.callback()(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: "alice", clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(params.resource, params.scope);
    await provider.interactionFinished(request, response, {
      login: { accountId: "alice" },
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
