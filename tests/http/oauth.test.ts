import { readFileSync } from "node:fs";
import { openSession } from "@ferrule/core/testing";
import { StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { demoServer } from "../support/binaries.js";
import { connectHttp, rawRequest, startService } from "../support/service.js";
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
    await first.finishAuth(await issuer.authorize(saved.authorizationUrl));

    const { call, close } = await openSession(transport(), { era });
    expect((await call("demo_whoami")).text).toBe("oauth:alice");
    await close();
    const audit = readFileSync(service.auditPath, "utf8");
    expect(audit).toContain('"caller":"oauth:alice"');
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

test("lists hold only what the scopes cover", async () => {
  const reader = await connectHttp(service.url, {
    token: await tokenWith({ scope: undefined, scp: ["demo:read"] }),
  });
  expect((await reader.client.listTools()).tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual(
    Array(5).fill(true),
  );
  const { client, close } = await connectHttp(service.url, { token: await tokenWith({ scope: undefined }) });
  const lists = await Promise.all([
    client.listTools(),
    client.listResources(),
    client.listResourceTemplates(),
    client.listPrompts(),
  ]);
  expect(lists).toMatchObject([{ tools: [] }, { resources: [] }, { resourceTemplates: [] }, { prompts: [] }]);
  await Promise.all([reader.close(), close()]);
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
