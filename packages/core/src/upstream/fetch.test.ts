import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { jsonApi, route, upstreamFetch, z } from "../index.ts";

async function service(answer) {
  const seen = [];
  const server = createServer((request, response) => answer(response, seen.push(request), request)).listen(
    0,
    "127.0.0.1",
  );
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, seen, close };
}

const fetchWith = (options = {}) => upstreamFetch({ service: "Shop", ...options });
const faults = {
  "a 502": (response) => response.writeHead(502).end(),
  "a reset": (response) => response.destroy(),
  "a body that breaks off": (response) => response.writeHead(200).write("x", () => response.destroy()),
};

test.each(Object.entries(faults))("after %s a read is sent again, and a write is not", async (_, fault) => {
  const { url, seen } = await service((response, nth) =>
    nth === 3 ? response.end("fine") : fault(response),
  );
  await expect(fetchWith()(url, { method: "POST", body: "x" })).rejects.toThrow(/^unknown_outcome: /);
  expect(await (await fetchWith()(url)).text()).toBe("fine");
  expect(seen.map(({ method }) => method)).toEqual(["POST", "GET", "GET"]);
});

test("a write that never connected is known not to have happened", async () => {
  const { url, close } = await service(() => {});
  close();
  await expect(fetchWith()(url, { method: "POST" })).rejects.toThrow(
    "unavailable: Shop cannot be reached (ECONNREFUSED)",
  );
});

test("a short retry-after is waited out, and a long one is reported", async () => {
  const { url } = await service((response, nth) =>
    response.writeHead(nth === 2 ? 200 : 429, { "retry-after": nth === 1 ? "0" : "30" }).end(),
  );
  expect((await fetchWith()(url)).status).toBe(200);
  await expect(fetchWith()(url)).rejects.toThrow("rate_limited: Shop is limiting requests for 30 s");
});

test("silence times out, and a cancelled call stops waiting", async () => {
  const { url } = await service((response) => response.writeHead(200).write("x"));
  await expect(fetchWith({ timeoutMs: 50 })(url)).rejects.toThrow("unavailable: Shop timed out");
  await expect(fetchWith({ signal: AbortSignal.timeout(50) })(url)).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test("the size cap holds, buffered or streamed", async () => {
  const { url } = await service((response) => response.write("x".repeat(2000), () => response.end()));
  await expect(fetchWith({ maxBytes: 1024 })(url)).rejects.toThrow("too_large: Shop sent more than 1 KB");
  await expect((await fetchWith({ maxBytes: 1024, stream: true })(url)).text()).rejects.toThrow("too_large");
  expect(await (await fetchWith({ stream: true })(url)).text()).toHaveLength(2000);
});

test("another origin gets no credential and no body, and the guard sees each hop", async () => {
  const other = await service((response) => response.end("log"));
  const { url } = await service((response) =>
    response.writeHead(307, { location: `${other.url}/log` }).end(),
  );
  const guarded = [];
  const response = await fetchWith({ guard: ({ href }) => void guarded.push(href) })(url, {
    headers: { authorization: "a", "x-api-key": "b", accept: "c" },
  });
  expect([response.url, guarded]).toEqual([`${other.url}/log`, [`${url}/`, `${other.url}/log`]]);
  const { authorization, accept, "x-api-key": key } = other.seen[0].headers;
  expect([authorization, key, accept]).toEqual([undefined, undefined, "c"]);
  await expect(fetchWith()(url, { method: "POST", body: "private" })).rejects.toThrow(/^denied: /);
  expect(other.seen).toHaveLength(1);
});

test("a JSON API keeps values in their place and words its failures", async () => {
  const { url, seen } = await service((response, nth) =>
    response.writeHead(nth === 2 ? 404 : 200).end(nth === 1 ? '{"id":1}' : "<html>"),
  );
  const api = jsonApi({ service: "Shop", baseUrl: `${url}/v1/` });
  const Order = z.object({ id: z.number() });
  expect(await api.get(route`/orders/${"../a?b#c"}`, Order, { q: "x&y=z", none: undefined })).toEqual({
    id: 1,
  });
  expect(seen[0].url).toBe("/v1/orders/..%2Fa%3Fb%23c?q=x%26y%3Dz");
  await expect(api.get("/orders/2", Order)).rejects.toThrow(/^not_found: /);
  await expect(api.get("/orders/3", Order)).rejects.toThrow("unexpected form");
  expect(() => route`/orders/${".."}`).toThrow(/^invalid: /);
});

test("a write that is redirected does not pass for done", async () => {
  const { url, seen } = await service((response) => response.writeHead(301, { location: "/moved" }).end());
  await expect(fetchWith()(url, { method: "PATCH", body: "x" })).rejects.toThrow(/^unknown_outcome: /);
  expect(seen).toHaveLength(1);
});
