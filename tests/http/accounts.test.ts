// Two replicas on one state folder. tests/services has the same with Redis, a browser and the real servers.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { fakeOAuth } from "../support/fake-oauth.js";
import { listen } from "../support/loopback.js";
import { connectHttp, rawRequest, startService, TOKEN } from "../support/service.js";
import { newBrowser, startTeam } from "../support/team.js";

const script = join(import.meta.dirname, "../support/account-server.js");
const state = mkdtempSync(join(tmpdir(), "ferrule-team-"));
const crm = fakeOAuth("github", (_, name) =>
  Response.json(name ?? "Bad token", { status: name ? 200 : 401 }),
);
let gate = Promise.resolve();
const service = await listen(async (request) => {
  if (request.url.includes("slow")) await gate;
  return crm.answer(request);
});
const env = { XDG_STATE_HOME: state, CRM_TOKEN: "the-operators-own-token", FERRULE_HTTP_TOKEN: TOKEN };
const team = await startTeam(script, ["--url", service.url], env, "crm:read crm:write");
const link = `${team.origin}/connect/crm`;
afterAll(async () => {
  await team.stop();
  service.close();
  rmSync(state, { recursive: true });
});

async function caller(name, { connected = true, lifetime = 3600 } = {}) {
  crm.lifetime = lifetime;
  const browser = connected ? await newBrowser().connect(link, name) : newBrowser();
  crm.lifetime = 3600;
  const session = await team.sessionOf(name);
  onTestFinished(session.close);
  return { ...session, browser, text: async (tool) => (await session.call(`crm_${tool}`)).text };
}

test("a caller connects once, acts as themselves on every replica, and can disconnect", async () => {
  const [alice, bob] = [await caller("alice"), await caller("bob", { connected: false })];
  expect(alice.browser.html).toContain("The CRM is connected");
  expect([await alice.text("me"), await alice.text("me")]).toEqual(["alice", "alice"]);
  expect(await bob.text("me")).toBe(
    `auth: You have no account connected for The CRM. The person can connect theirs at ${link}.`,
  );
  await alice.browser.submit();
  for (const _ of team.replicas)
    expect(await alice.text("me")).toMatch(/^auth: You have no account connected/);
});

test("the shared token has no account, and falls back to nobody's", async () => {
  const { call, close } = await connectHttp(team.url);
  onTestFinished(close);
  expect((await call("crm_me")).text).toMatch(/^auth: The shared token is nobody's/);
});

test("a link that someone else opens gives its sender nothing", async () => {
  const sender = await caller("sender", { connected: false });
  await newBrowser().connect(link, "receiver");
  await sender.browser.open(link);
  for (const fields of [{ name: "sender" }, {}]) await sender.browser.submit(fields);
  // The service's own consent page, from the sender's visit, in a browser with and without a visit of its own.
  for (const other of [newBrowser(), await newBrowser().connect(link, "signed-in")]) {
    await other.open(sender.browser.url);
    expect((await other.submit({ name: "victim" })).status).toBe(400);
  }
  expect(await sender.text("me")).toMatch(/^auth: /);
});

test("a form from another page disconnects nothing", async () => {
  const { browser, text } = await caller("careful");
  expect((await browser.submit({ token: "guessed" })).status).toBe(400);
  expect(await text("me")).toBe("careful");
});

test("a token is refreshed once, however many calls and replicas ask, and a call in flight goes on", async () => {
  const { text } = await caller("expiring", { lifetime: 3 });
  let open = () => {};
  gate = new Promise((resolve) => (open = resolve));
  const inFlight = text("slow");
  await sleep(3000);
  const [before, refused] = [crm.refreshes, crm.refused];
  expect(await Promise.all(Array.from({ length: 20 }, () => text("me")))).toEqual(Array(20).fill("expiring"));
  open();
  expect([await inFlight, crm.refreshes - before, crm.refused]).toEqual(["expiring", 1, refused]);
});

test("a slow refresh is not taken over", async () => {
  const { text } = await caller("slow", { lifetime: 1 });
  await sleep(1000);
  const refused = crm.refused;
  crm.beforeAnswering = () => sleep(3000);
  onTestFinished(() => delete crm.beforeAnswering);
  expect([...(await Promise.all([text("me"), text("me")])), crm.refused]).toEqual(["slow", "slow", refused]);
});

test.each([
  ["keeps the account where a used token has a grace period", 10_000, /^killed10000$/],
  ["says where to connect again where it has none", 0, /^auth: .*connect theirs at/],
])("a replica killed before it hears the new tokens %s", async (_, graceMs, reply) => {
  const name = `killed${graceMs}`;
  const { text } = await caller(name, { lifetime: 1 });
  await sleep(1000);
  crm.graceMs = graceMs;
  onTestFinished(() => (crm.graceMs = 0));
  const restarted = new Promise((resolve) => {
    crm.beforeAnswering = () => {
      delete crm.beforeAnswering;
      return team.restart(0).then(resolve);
    };
  });
  const request = rawRequest("tools/call", { name: "crm_me" }, await team.tokenOf(name));
  await expect(fetch(team.replicas[0].url, request)).rejects.toThrow();
  await restarted;
  expect(await text("me")).toMatch(reply);
});

test("a revoked account is told where to connect again", async () => {
  const { text } = await caller("revoked");
  crm.revoke("revoked");
  expect(await text("me")).toMatch(new RegExp(`^auth: The CRM answered 401.* again at ${link}\\.$`));
});

test("no token reaches a reply, a log or the disk", async () => {
  const { text } = await caller("leaky");
  const reply = await text("leak");
  expect(reply).toContain("x[redacted]");
  const files = readdirSync(state, { recursive: true }).map((name) => join(state, name));
  const stored = files.filter((path) => statSync(path).isFile()).map((path) => readFileSync(path, "utf8"));
  expect(stored.join()).toContain('"caller":"oauth:leaky","name":"leaky@example.com","tool":"crm_leak"');
  const everything = [reply, ...stored, ...team.replicas.flatMap(({ log }) => log)].join();
  expect(crm.issued.filter((token) => everything.includes(token))).toEqual([]);
});

test("cursors and subscriptions belong to their caller", async () => {
  const [first, second] = [await caller("first"), await caller("second")];
  const { cursor } = await first.call("crm_rows");
  expect((await first.call("crm_rows", { cursor })).text).toMatch(/^2\n/);
  expect((await second.call("crm_rows", { cursor })).text).toMatch(/^invalid: /);

  const heard = [];
  const sessions = [];
  for (const name of ["first", "second"]) {
    const session = await connectHttp(team.replicas[0].url, {
      token: await team.tokenOf(name),
      era: "modern",
    });
    onTestFinished(session.close);
    await session.subscribe("crm://inbox", () => heard.push(name));
    sessions.push(session);
  }
  for (const [index, session] of sessions.entries()) {
    expect((await session.call("crm_touch")).text).toBe("1 told");
    await vi.waitFor(() => expect(heard).toEqual(["first", "second"].slice(0, index + 1)), 5000);
  }
});

test("one caller cannot use all of a limit that they share", async () => {
  const [greedy, other] = [await caller("greedy"), await caller("patient")];
  const replies = await Promise.all(Array.from({ length: 12 }, () => greedy.text("scarce")));
  const admitted = replies.filter((text) => text === "Searched").length;
  expect(admitted).toBeGreaterThanOrEqual(4);
  expect(admitted).toBeLessThanOrEqual(6);
  expect(await greedy.text("scarce")).toMatch(
    /^rate_limited: You have used your share of the limit on crm searches/,
  );
  expect(await other.text("scarce")).toBe("Searched");
});

test("an approval works once, across replicas and restarts", async () => {
  await caller("approver");
  const token = await team.tokenOf("approver");
  const send = async (index, params) =>
    (
      await fetch(team.replicas[index].url, rawRequest("tools/call", { name: "crm_shred", ...params }, token))
    ).json();
  const { inputRequests, requestState } = (await send(0)).result;
  const approved = {
    requestState,
    inputResponses: { [Object.keys(inputRequests)[0]]: { action: "accept" } },
  };
  const both = await Promise.all([send(0, approved), send(1, approved)]);
  expect(both.map(({ result, error }) => result?.content[0].text ?? error.code).sort()).toEqual([
    -32602,
    "Shredded",
  ]);
  await team.restart(0);
  expect((await send(0, approved)).error.code).toBe(-32602);
});

test("an OAuth client without the rest of the set-up does not start", async () => {
  await expect(startService(script, ["--url", service.url])).rejects.toThrow(
    /not fully set up.*FERRULE_HTTP_SECRET/,
  );
});
