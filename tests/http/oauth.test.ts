import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { openSession } from "@ferrule/core/testing";
import { StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { demoServer } from "../support/binaries.js";
import { rawRequest, startService } from "../support/service.js";
import { startIssuer } from "./issuer.js";

const issuer = await startIssuer();
let service: Awaited<ReturnType<typeof startService>>;
beforeAll(async () => {
  service = await startService(demoServer, ["--oauth-issuer", issuer.url], {});
});
afterAll(() => Promise.all([service.stop(), issuer.close()]));

const tokenWith = (claims) => issuer.sign({ aud: service.url, ...claims });
const send = (token, method = "tools/list", params = {}) =>
  fetch(service.url, rawRequest(method, params, token));

test.each(["legacy", "modern"])(
  "a %s client goes from a 401 through the code flow to a tool call",
  async (era) => {
    const saved = {};
    const keep = (name) => (value) => {
      saved[name] = value;
    };
    const redirectUrl = "http://127.0.0.1/callback";
    const authProvider = {
      redirectUrl,
      clientMetadata: {
        redirect_uris: [redirectUrl],
        token_endpoint_auth_method: "none",
        grant_types: ["authorization_code"],
      },
      clientInformation: () => saved.client,
      saveClientInformation: keep("client"),
      tokens: () => saved.tokens,
      saveTokens: keep("tokens"),
      codeVerifier: () => saved.verifier,
      saveCodeVerifier: keep("verifier"),
      discoveryState: () => saved.discovery,
      saveDiscoveryState: keep("discovery"),
      redirectToAuthorization: keep("authorizationUrl"),
    };
    const transport = () => new StreamableHTTPClientTransport(new URL(service.url), { authProvider });
    const first = transport();
    await expect(openSession(first, { era })).rejects.toThrow(UnauthorizedError);
    expect(saved.authorizationUrl.searchParams.get("code_challenge_method")).toBe("S256");
    expect(saved.authorizationUrl.searchParams.get("scope")).toBe("demo:read");
    await first.finishAuth(await issuer.authorize(saved.authorizationUrl));

    const { call, close } = await openSession(transport(), { era });
    expect((await call("demo_whoami")).text).toBe("oauth:alice");
    await close();
    const audit = readFileSync(service.auditPath, "utf8");
    expect(audit).toContain(`"caller":"oauth:alice","client":"${saved.client.client_id}"`);
    expect(audit + service.log).not.toContain(saved.tokens.access_token);
  },
);

test("bad tokens are refused, with the way to the metadata", async () => {
  const claims = { iss: issuer.url, aud: service.url, sub: "alice", scope: "demo:read", exp: 4e9 };
  const tokens = {
    expired: await tokenWith({ exp: 1000 }),
    everlasting: await tokenWith({ exp: undefined }),
    nameless: await tokenWith({ sub: undefined }),
    otherAudience: await tokenWith({ aud: "https://other.example/mcp" }),
    otherIssuer: await tokenWith({ iss: "https://other.example" }),
    unsigned: new UnsecuredJWT(claims).encode(),
    symmetric: await new SignJWT(claims)
      .setProtectedHeader({ alg: "HS256", kid: "key-0" })
      .sign(Buffer.alloc(32)),
    otherKey: await new SignJWT(claims)
      .setProtectedHeader({ alg: "RS256", kid: "key-0" })
      .sign((await generateKeyPair("RS256")).privateKey),
    junk: "junk",
  };
  for (const [name, token] of Object.entries(tokens)) {
    const { status, headers } = await send(token);
    expect([name, status]).toEqual([name, 401]);
    expect(headers.get("www-authenticate")).toContain(
      `resource_metadata="${new URL("/.well-known/oauth-protected-resource/mcp", service.url)}"`,
    );
  }
});

test("a token, and the stream that it opened, end when it expires", async () => {
  const token = await tokenWith({ exp: Math.ceil(Date.now() / 1000) + 2 });
  const stream = await send(token, "subscriptions/listen", { notifications: { resourcesListChanged: true } });
  expect(stream.status).toBe(200);
  await expect(stream.text()).rejects.toThrow();
  await vi.waitFor(async () => expect((await send(token)).status).toBe(401), 5000);
});

test.each([
  ["tools/call", { name: "demo_touch" }, "demo:read", "demo:read demo:write"],
  ["tools/call", { name: "demo_whoami" }, "other:read", "demo:read"],
  ["resources/read", { uri: "demo://item/1" }, "", "demo:read"],
  ["resources/subscribe", { uri: "demo://item/1" }, "", "demo:read"],
  ["prompts/get", { name: "greet" }, "", "demo:read"],
  [
    "completion/complete",
    { ref: { type: "ref/resource", uri: "demo://item/{id}" }, argument: { name: "id", value: "" } },
    "",
    "demo:read",
  ],
  ["subscriptions/listen", { notifications: { resourceSubscriptions: ["demo://item/1"] } }, "", "demo:read"],
])("%s %j needs its scope", async (method, params, scope, wanted) => {
  const { status, headers } = await send(await tokenWith({ scope }), method, params);
  expect(status).toBe(403);
  expect(headers.get("www-authenticate")).toMatch(
    new RegExp(`error="insufficient_scope".*scope="${wanted}"`),
  );
});

test("a reader sees the tools that write, so that its client can step up", async () => {
  const token = await tokenWith({ scope: undefined, scp: ["demo:read"] });
  const { result } = await (await send(token)).json();
  expect(result.tools.map(({ name }) => name)).toContain("demo_touch");
});

test("a client with no token, or none of our scopes, is told to ask for the least", async () => {
  const [none, foreign] = [await fetch(service.url), await send(await tokenWith({ scope: "openid" }))];
  expect([none.status, foreign.status]).toEqual([401, 403]);
  for (const { headers } of [none, foreign])
    expect(headers.get("www-authenticate")).toContain('scope="demo:read"');
});

test("an issuer's clock may be a little ahead", async () => {
  const ahead = async (seconds) =>
    (await send(await tokenWith({ nbf: Math.ceil(Date.now() / 1000) + seconds }))).status;
  expect([await ahead(2), await ahead(120)]).toEqual([200, 401]);
});

test.each([
  [
    "Entra ID",
    ["--oauth-scope-prefix", "https://f.example/mcp/", "--oauth-subject-claim", "oid"],
    { scp: "demo:read", oid: "7" },
    "https://f.example/mcp/demo:read",
    "7",
  ],
  [
    "Cognito",
    ["--oauth-scope-prefix", "ferrule/"],
    { scope: "ferrule/demo:read" },
    "ferrule/demo:read",
    "alice",
  ],
  [
    "Auth0",
    ["--oauth-scope-claim", "permissions"],
    { scope: "demo:write", permissions: ["demo:read"] },
    "demo:read",
    "alice",
  ],
  [
    "Keycloak",
    ["--oauth-scope-claim", "realm_access.roles"],
    { realm_access: { roles: ["demo:read"] } },
    "demo:read",
    "alice",
  ],
])("a token in the form that %s documents", async (_, flags, claims, advertised, subject) => {
  const { url, stop } = await startService(demoServer, ["--oauth-issuer", issuer.url, ...flags], {});
  onTestFinished(stop);
  const token = await issuer.sign({ aud: url, scope: undefined, ...claims });
  const call = (name) => fetch(url, rawRequest("tools/call", { name }, token));
  expect((await (await call("demo_whoami")).json()).result.content[0].text).toBe(`oauth:${subject}`);
  expect((await call("demo_touch")).status).toBe(403);
  const metadata = await (await fetch(new URL("/.well-known/oauth-protected-resource/mcp", url))).json();
  expect(metadata.scopes_supported).toEqual([advertised]);
});

test("an opaque token is checked by asking the issuer", async () => {
  const redirect_uri = "http://127.0.0.1/callback";
  const client = { client_id: "ferrule", client_secret: "a-secret-for-tests", redirect_uris: [redirect_uri] };
  const opaque = await startIssuer({ clients: [client], format: "opaque" });
  const flags = ["--oauth-issuer", opaque.url, "--oauth-client-id", "ferrule"];
  const { url, stop } = await startService(demoServer, flags, {
    FERRULE_OAUTH_CLIENT_SECRET: client.client_secret,
  });
  onTestFinished(() => Promise.all([stop(), opaque.close()]));
  async function statusFor(resource) {
    const code_verifier = "v".repeat(43);
    const challenge = {
      code_challenge: hash("sha256", code_verifier, "base64url"),
      code_challenge_method: "S256",
    };
    const query = {
      client_id: "ferrule",
      response_type: "code",
      scope: "demo:read",
      redirect_uri,
      resource,
      ...challenge,
    };
    const code = (await opaque.authorize(`${opaque.url}/auth?${new URLSearchParams(query)}`)).get("code");
    const body = new URLSearchParams({
      grant_type: "authorization_code",
      code,
      redirect_uri,
      code_verifier,
      resource,
    });
    const headers = { authorization: `Basic ${btoa(`ferrule:${client.client_secret}`)}` };
    const { access_token } = await (
      await fetch(`${opaque.url}/token`, { method: "POST", headers, body })
    ).json();
    expect(access_token).toMatch(/^[\w-]+$/);
    return (await fetch(url, rawRequest("tools/list", {}, access_token))).status;
  }
  expect([await statusFor(url), await statusFor("https://other.example/mcp")]).toEqual([200, 401]);
  expect((await fetch(url, rawRequest("tools/list", {}, "junk"))).status).toBe(401);
});

test("one caller cannot use another's approval", async () => {
  const params = { name: "demo_shred", arguments: { name: "a" } };
  const { inputRequests, requestState } = (
    await (await send(await tokenWith({}), "tools/call", params)).json()
  ).result;
  const approved = {
    ...params,
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]]: { action: "accept" } },
  };
  expect(
    (await (await send(await tokenWith({ sub: "bob" }), "tools/call", approved)).json()).error.code,
  ).toBe(-32602);
  expect(
    (await (await send(await tokenWith({}), "tools/call", approved)).json()).result.content[0].text,
  ).toBe("Shredded a");
});

test("a rotated key is picked up without a restart", async () => {
  await issuer.rotate();
  const token = await tokenWith({});
  await vi.waitFor(async () => expect((await send(token)).status).toBe(200), {
    timeout: 10_000,
    interval: 300,
  });
});

test("an issuer that is down gives 503, not a new sign-in", async () => {
  const gone = await startIssuer();
  gone.close();
  const { url, stop } = await startService(demoServer, ["--oauth-issuer", gone.url], {});
  expect((await fetch(url, rawRequest("tools/list", {}, await gone.sign({ aud: url })))).status).toBe(503);
  await stop();
});
