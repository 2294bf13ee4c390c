import { createServer } from "node:http";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { jsonApi, upstreamFetch, z } from "../index.ts";

afterEach(() => vi.unstubAllEnvs());

async function listening(server) {
  await new Promise((ready) => server.listen(0, "127.0.0.1", ready));
  onTestFinished(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}
const serving = async (handler) => `http://${await listening(createServer(handler))}`;

test("an answer of the wrong shape names the field and both types", async () => {
  const api = jsonApi({
    service: "The shop",
    baseUrl: await serving((_, reply) => reply.end('{"next":null}')),
  });
  await expect(api.get("/orders", z.object({ next: z.string().optional() }))).rejects.toThrow(
    "(next: expected string, received null)",
  );
});

test("a body that trickles in times out, unless it is streamed", async () => {
  const url = await serving((_, reply) => {
    let left = 70;
    const timer = setInterval(() => (left-- > 0 ? reply.write("x") : reply.end()), 25);
    reply.on("close", () => clearInterval(timer));
  });
  const options = { service: "The shop", timeoutMs: 1000 };
  const [held, streamed] = await Promise.allSettled([
    upstreamFetch(options)(url),
    upstreamFetch({ ...options, stream: true })(url).then((response) => response.text()),
  ]);
  expect(held.reason.message).toMatch(/^unavailable: The shop timed out/);
  expect(streamed.value).toHaveLength(70);
});

test("a rate limit carries its wait as a number", async () => {
  const url = await serving((_, reply) => reply.writeHead(429, { "retry-after": "30" }).end());
  await expect(upstreamFetch({ service: "The shop" })(url)).rejects.toMatchObject({ retryAfter: 30 });
});

test("requests go through the proxy, except to NO_PROXY's hosts and to this machine", async () => {
  const tunnels = [];
  const proxy = createServer().on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const address = await listening(proxy);
  for (const name of ["https_proxy", "http_proxy"]) vi.stubEnv(name, address);
  const fetch = upstreamFetch({ service: "The shop", isRead: () => false });
  await expect(fetch("https://shop.invalid/")).rejects.toThrow(/^unavailable: .*proxy/i);
  expect(tunnels).toEqual(["shop.invalid:443"]);

  const direct = await serving((_, reply) => reply.end("direct"));
  expect(await (await fetch(direct)).text()).toBe("direct");
  // This spelling leads to loopback too, but only NO_PROXY keeps it from the proxy.
  vi.stubEnv("no_proxy", "example.com,0.0.0.0");
  expect(await (await fetch(direct.replace("127.0.0.1", "0.0.0.0"))).text()).toBe("direct");
  expect(tunnels).toHaveLength(1);
});
