import { hash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { demoServer } from "../support/binaries.js";
import { rawRequest, startService, TOKEN } from "../support/service.js";

const METRICS_TOKEN = "a-token-for-the-metrics";

async function start(flags = [], env = {}) {
  const service = await startService(demoServer, flags, {
    FERRULE_HTTP_TOKEN: TOKEN,
    FERRULE_METRICS_TOKEN: METRICS_TOKEN,
    ...env,
  });
  onTestFinished(service.stop);
  const get = (path, options) => fetch(new URL(path, service.url), options);
  const call = (name, args, options) =>
    fetch(service.url, { ...rawRequest("tools/call", { name, arguments: args }), ...options });
  const metrics = async () =>
    (await get("/metrics", { headers: { authorization: `Bearer ${METRICS_TOKEN}` } })).text();
  return { get, call, metrics };
}

test("hanging up frees no slot until the work has ended", async () => {
  const { call, metrics } = await start(["--max-in-flight", "1"]);
  const hangUp = new AbortController();
  const grinding = call("demo_grind", { ms: 3000 }, { signal: hangUp.signal }).catch(() => {});
  await vi.waitFor(async () => expect(await metrics()).toContain('ferrule_open{kind="calls"} 1'), 5000);
  await metrics();
  hangUp.abort();
  await grinding;
  expect((await call("demo_whoami")).status).toBe(503);
  await vi.waitFor(async () => expect((await call("demo_whoami")).status).toBe(200), 10_000);
  expect(await metrics()).toContain('ferrule_calls_total{tool="demo_grind",outcome="cancelled"} 1');
});

test("metrics need their own token", async () => {
  const { get, call, metrics } = await start();
  await call("demo_whoami");
  for (const token of ["", TOKEN])
    expect((await get("/metrics", { headers: { authorization: `Bearer ${token}` } })).status).toBe(401);
  const page = await metrics();
  expect(page).toContain('ferrule_calls_total{tool="demo_whoami",outcome="ok"} 1');
  expect(page).toContain('ferrule_refused_total{status="401"} 2');
});

test("a browser client gets in only from an allowed origin", async () => {
  const { get } = await start(["--allow-origin", "https://app.example/"]);
  const preflight = (origin) =>
    get("/mcp", {
      method: "OPTIONS",
      headers: { origin, "access-control-request-headers": "authorization" },
    });
  const { status, headers } = await preflight("https://app.example");
  expect([status, headers.get("access-control-allow-headers")]).toEqual([204, "authorization"]);
  expect((await preflight("https://other.example")).status).toBe(403);
  const request = rawRequest("tools/list");
  const answer = await get("/mcp", {
    ...request,
    headers: { ...request.headers, origin: "https://app.example" },
  });
  expect([answer.status, answer.headers.get("access-control-allow-origin")]).toEqual([
    200,
    "https://app.example",
  ]);
});

test("a public URL with a closing slash is served", async () => {
  const { get } = await start(["--public-url", "https://host.example/team/mcp/"]);
  expect((await get("/team/mcp/", rawRequest("tools/list"))).status).toBe(200);
});

test("with a store of a later format, the server is alive but not ready, and no call goes ahead", async () => {
  const state = mkdtempSync(join(tmpdir(), "ferrule-store-"));
  mkdirSync(join(state, "ferrule/_store"), { recursive: true });
  writeFileSync(join(state, "ferrule/_store", hash("sha256", "format")), "2");
  const { get, call } = await start([], { XDG_STATE_HOME: state });
  expect([(await get("/health")).status, (await get("/ready")).status]).toEqual([200, 503]);
  expect((await (await call("demo_whoami")).json()).error.message).toMatch(
    /^unavailable: The store has format 2/,
  );
  expect((await (await start()).get("/ready")).status).toBe(200);
});

test("replicas share a rate limit, and another deployment on the same store does not", async () => {
  const state = mkdtempSync(join(tmpdir(), "ferrule-store-"));
  onTestFinished(() => rmSync(state, { recursive: true }));
  const [first, replica, other] = await Promise.all(
    ["one", "one", "two"].map((name) =>
      start(["--rate-limit", "1", "--public-url", `https://${name}.example/mcp`], { XDG_STATE_HOME: state }),
    ),
  );
  // The three calls must fall in one minute.
  await vi.waitUntil(() => new Date().getSeconds() < 55, 6000);
  const statuses = [];
  for (const { call } of [first, replica, other]) statuses.push((await call("demo_whoami")).status);
  expect(statuses).toEqual([200, 429, 200]);
});

test("a state folder that cannot be written stops the start, and the error names the ways out", async () => {
  await expect(start([], { XDG_STATE_HOME: import.meta.filename })).rejects.toThrow(
    /_store cannot be written \(E\w+\).*XDG_STATE_HOME.*FERRULE_STORE_URL/,
  );
});
