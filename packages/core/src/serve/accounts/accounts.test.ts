import { expect, onTestFinished, test, vi } from "vitest";
import { Accounts } from "./accounts.ts";

/** Two replicas on a store that can be switched off, and a service whose refresh tokens work once. */
async function start() {
  const values = new Map();
  const world = { isDown: false, refreshes: 0, duringRefresh: () => {}, values };
  const check = () => world.isDown && Promise.reject(new Error("The store is down"));
  const store = {
    get: async (key) => (await check()) || values.get(key),
    async swap(key, expected, value) {
      await check();
      if (values.get(key) !== expected) return false;
      values[value === undefined ? "delete" : "set"](key, value);
      return true;
    },
  };
  const provider = {
    service: { title: "The CRM" },
    async refresh() {
      if (++world.refreshes > 1) return undefined;
      await world.duringRefresh();
      return { access: "new", refresh: "second" };
    },
  };
  const [one, other] = [1, 2].map(() => new Accounts({ store, provider, secret: "secret", name: "crm" }));
  await one.set("ann", { access: "old", refresh: "first", expiresAt: 1, refreshAt: 1 });
  const tokenAt = (replica) =>
    replica.accountOf("ann").then(
      ({ token }) => token,
      (error) => error.message,
    );
  return { world, one, other, tokenAt };
}

test("new tokens are saved when the store is back", async () => {
  const { world, one, other, tokenAt } = await start();
  world.duringRefresh = () => {
    world.isDown = true;
    setTimeout(() => (world.isDown = false), 100);
  };
  await tokenAt(one);
  await expect.poll(() => world.isDown).toBe(false);
  expect([await tokenAt(other), world.refreshes]).toEqual(["new", 1]);
});

test("a refresh that outlasts its lease still keeps the account", async () => {
  const { world, one, other, tokenAt } = await start();
  world.duringRefresh = async () => {
    for (const key of world.values.keys()) if (key.startsWith("refresh:")) world.values.delete(key);
    expect(await tokenAt(other)).toMatch(/^auth: /);
  };
  expect([await tokenAt(one), await tokenAt(other)]).toEqual(["new", "new"]);
});

test("a dead replica's refresh is taken over without another call", async () => {
  const { world, one, other, tokenAt } = await start();
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  await one.set("ann", { access: "old", refresh: "first", refreshAt: 1 });
  const lease = `refresh:${[...world.values.keys()][0]}`;
  world.values.set(lease, "a dead replica");
  expect([await tokenAt(other), world.refreshes]).toEqual(["old", 0]);
  world.values.delete(lease);
  await vi.runOnlyPendingTimersAsync();
  await expect.poll(() => world.refreshes).toBe(1);
});

test.each([
  ["disconnection", undefined, /^auth: /],
  ["new connection", { access: "another" }, /^another$/],
])("a %s during a refresh stands", async (_, tokens, result) => {
  const { world, one, other, tokenAt } = await start();
  world.duringRefresh = () => other.set("ann", tokens);
  expect(await tokenAt(one)).toMatch(result);
});

test("an account whose grant is gone is not connected", async () => {
  const { world, one, tokenAt } = await start();
  world.refreshes = 1;
  for (const _ of [1, 2]) expect(await tokenAt(one)).toMatch(/^auth: /);
  expect([await one.isConnected("ann"), world.refreshes]).toEqual([false, 2]);
});
