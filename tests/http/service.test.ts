import { once } from "node:events";
import { get } from "node:http";
import { connect } from "node:net";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { demoServer } from "../support/binaries.js";
import { connectHttp, rawRequest, startService, TOKEN } from "../support/service.js";

const env = {
  FERRULE_HTTP_TOKEN: TOKEN,
  FERRULE_HTTP_SECRET: "a-secret-that-replicas-share",
  CLAUDE_PROJECT_DIR: "/project",
};
let service: Awaited<ReturnType<typeof startService>>;
beforeAll(async () => {
  service = await startService(demoServer, ["--public-url", "https://mcp.example.com"], env);
});
afterAll(() => service.stop());

async function another(args = [], environment = env) {
  const started = await startService(demoServer, args, environment);
  onTestFinished(() => started.stop());
  return started;
}

const statusWith = (headers) =>
  once(get(service.url, { headers: { authorization: `Bearer ${TOKEN}`, ...headers } }), "response").then(
    ([response]) => response.resume().statusCode,
  );
const sleeping = (ms) => rawRequest("tools/call", { name: "demo_sleep", arguments: { ms } });

describe.each(["legacy", "modern"])("a %s client", (era) => {
  test("calls tools, and its roots count for nothing", async () => {
    const { call, close } = await connectHttp(service.url, { era, roots: ["file:///etc"] });
    expect((await call("demo_whoami")).text).toBe("token");
    await close();
  });

  test("hears of changes until it unsubscribes", async () => {
    const { call, subscribe, close } = await connectHttp((await another()).url, { era });
    const updated = vi.fn();
    const unsubscribe = await subscribe("demo://item/1", updated);
    await vi.waitFor(async () => {
      await call("demo_touch");
      expect(updated).toHaveBeenCalled();
    }, 10_000);
    await unsubscribe();
    await vi.waitFor(async () => expect((await call("demo_touch")).text).toBe("0 watching"), 10_000);
    await close();
  });

  test(era === "modern" ? "is asked for approval" : "cannot be asked, so is denied", async () => {
    const { call, close } = await connectHttp(service.url, { era, approve: true });
    expect((await call("demo_shred", { name: "a" })).text).toMatch(
      era === "modern" ? "Shredded a" : /^denied: /,
    );
    await close();
  });
});

test("the 1.x SDK's client works too", async () => {
  const client = new Client({ name: "old", version: "0" });
  await client.connect(
    new StreamableHTTPClientTransport(new URL(service.url), {
      requestInit: { headers: { authorization: `Bearer ${TOKEN}` } },
    }),
  );
  expect((await client.callTool({ name: "demo_echo", arguments: { text: "hi" } })).content).toEqual([
    { type: "text", text: "hi" },
  ]);
  await client.close();
});

describe("it is never open", () => {
  test("it binds loopback, and wants the token", async () => {
    expect(new URL(service.url).hostname).toBe("127.0.0.1");
    for (const token of ["", "wrong", `${TOKEN}x`]) {
      const response = await fetch(service.url, rawRequest("tools/list", {}, token));
      expect([response.status, response.headers.get("www-authenticate")]).toEqual([
        401,
        expect.stringMatching(/^Bearer /),
      ]);
    }
    expect(service.log.map((line) => JSON.parse(line).event)).toContain("refused");
    expect(service.log.join()).not.toContain(TOKEN);
  });

  test("with no token set, it makes one", async () => {
    const { url, madeToken } = await another([], { FERRULE_HTTP_TOKEN: `\${UNSET}` });
    expect((await fetch(url, rawRequest("tools/list", {}, `\${UNSET}`))).status).toBe(401);
    expect((await fetch(url, rawRequest("tools/list", {}, madeToken))).status).toBe(200);
  });

  test("it does not start with a weak token or a plain-text issuer", async () => {
    await expect(startService(demoServer, [], { FERRULE_HTTP_TOKEN: "secret" })).rejects.toThrow(
      "too easy to guess",
    );
    await expect(startService(demoServer, ["--oauth-issuer", "http://id.example.com"])).rejects.toThrow(
      "Give an https URL",
    );
  });

  test("it checks Host and Origin", async () => {
    expect(await statusWith({ host: "evil.example" })).toBe(403);
    expect(await statusWith({ origin: "https://evil.example" })).toBe(403);
    expect(await statusWith({ origin: "null" })).toBe(403);
    expect(await statusWith({ host: "mcp.example.com", origin: "https://mcp.example.com" })).toBe(405);
  });
});

describe("an approval", () => {
  const shred = async (url, name, more) =>
    (await fetch(url, rawRequest("tools/call", { name: "demo_shred", arguments: { name }, ...more }))).json();
  async function approval() {
    const { inputRequests, requestState } = (await shred(service.url, "a")).result;
    return {
      requestState,
      inputResponses: { [Object.keys(inputRequests)[0]]: { action: "accept", content: {} } },
    };
  }

  test("works on a replica with the same secret, and on no other", async () => {
    const [replica, stranger] = await Promise.all([another(), another([], { FERRULE_HTTP_TOKEN: TOKEN })]);
    expect((await shred(replica.url, "a", await approval())).result.content[0].text).toBe("Shredded a");
    expect((await shred(stranger.url, "a", await approval())).error.message).toContain("FERRULE_HTTP_SECRET");
  });

  test("holds for one call with those arguments", async () => {
    const given = await approval();
    expect((await shred(service.url, "b", given)).error.code).toBe(-32602);
    const twice = await Promise.all([shred(service.url, "a", given), shred(service.url, "a", given)]);
    expect(twice.map(({ error }) => error?.code).sort()).toEqual([-32602, undefined]);
  });

  test("cannot be forged or volunteered", async () => {
    const { requestState, inputResponses } = await approval();
    expect((await shred(service.url, "a", { inputResponses })).result.resultType).toBe("input_required");
    expect(
      (await shred(service.url, "a", { inputResponses, requestState: `${requestState.slice(0, -4)}AAAA` }))
        .error.code,
    ).toBe(-32602);
  });
});

describe("limits", () => {
  test.each([
    ["a large body", JSON.stringify({ text: "x".repeat(9 * 1024 * 1024) }), 413, "over 8 MB"],
    ["deep nesting", "[".repeat(100_000), 413, "nested over 64"],
    ["a batch", "[{},{}]", 400, "one message a request"],
    ["broken JSON", "{", 400, "Parse error"],
  ])("%s is refused", async (_, body, status, reason) => {
    const response = await fetch(service.url, { ...rawRequest("tools/list"), body });
    expect([response.status, (await response.json()).error.message]).toEqual([
      status,
      expect.stringContaining(reason),
    ]);
  });

  test("brackets inside text are not nesting", async () => {
    const text = '\\"[{'.repeat(200);
    const response = await fetch(
      service.url,
      rawRequest("tools/call", { name: "demo_echo", arguments: { text } }),
    );
    expect((await response.json()).result.content[0].text).toBe(text);
  });

  test("rate and calls in flight", async () => {
    const { url } = await another(["--rate-limit", "4", "--max-in-flight", "2"]);
    const responses = await Promise.all([1, 2, 3].map(() => fetch(url, sleeping(1000))));
    expect(responses.map(({ status }) => status).sort()).toEqual([200, 200, 503]);
    expect((await fetch(url, sleeping(0))).status).toBe(200);
    const refused = await fetch(url, sleeping(0));
    expect([refused.status, Number(refused.headers.get("retry-after")) > 0]).toEqual([429, true]);
  });

  test("a request that never finishes its headers is dropped", async () => {
    const socket = connect(Number(new URL(service.url).port), "127.0.0.1");
    socket.write("POST /mcp HTTP/1.1\r\n");
    expect(String(await once(socket, "data"))).toContain("408");
    socket.destroy();
  });
});

test.skipIf(process.platform === "win32")("shutdown finishes the calls in flight", async () => {
  const { url, stop } = await another();
  expect(await (await fetch(new URL("/health", url))).json()).toEqual({ ok: true });
  const { client, subscribe, close } = await connectHttp(url, { era: "modern" });
  await subscribe("demo://item/1", () => {});
  let stopped: Promise<number> | undefined;
  const { content } = await client.callTool(
    { name: "demo_sleep", arguments: { ms: 1500 } },
    { onprogress: () => (stopped = stop()) },
  );
  expect([content[0].text, await stopped]).toEqual(["Slept", 0]);
  await close();
});
