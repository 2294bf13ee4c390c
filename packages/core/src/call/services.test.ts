import { expect, test } from "vitest";
import { batch, define, FerruleError } from "../index.ts";
import { createApp } from "./app.ts";
import { unattended } from "./exchange.ts";

/** A server with connected accounts, whose one caller has the token `world.token`. */
function start(run, setup = () => {}) {
  const world = { token: "the-first-token", closed: [] };
  const { tool, resource, server } = define({
    name: "crm",
    async setup(_, { account, onClose }) {
      await setup();
      onClose(() => world.closed.push(account.token));
      return { account };
    },
  });
  const definition = server({
    version: "1",
    instructions: "",
    tools: [tool({ name: "do", effect: "read", description: "Does it.", input: {}, run })],
    resources: [
      resource({ name: "all", uri: "crm://all", description: "All.", read: () => "", watch: () => () => {} }),
    ],
  });
  const app = createApp([{ server: definition, settings: {} }], { log() {} });
  app.runtime.audit = () => {};
  app.runtime.team = {
    connectUrl: () => "https://mcp.example/connect/crm",
    accountOf: async () => ({ token: world.token, renew: async () => world.token }),
    runAs: (_mount, _caller, work) => work(),
    observe() {},
  };
  const exchange = unattended({ id: "ann" });
  return {
    world,
    call: () =>
      app.tools.call("crm_do", {}, exchange).then(
        ({ blocks }) => blocks.join(),
        (error) => error.message,
      ),
    watch: () => app.resources.watch("crm://all", exchange, () => {}),
  };
}

const settle = () => new Promise((resolve) => setTimeout(resolve));

test("a token that was renewed during a call is redacted too", async () => {
  const { world, call } = start(async (_, { account }) => {
    world.token = "the-second-token";
    throw new Error(`Bad token ${await account.renew()}`);
  });
  expect(await call()).toContain("Bad token [redacted]");
});

test("a batch's items say where to connect again", async () => {
  const refuse = () => Promise.reject(new FerruleError("auth", "The token was refused", "Set CRM_TOKEN"));
  const text = await start(() => batch(["one", "two"], refuse)).call();
  expect(text.match(/connect their account again/g)).toHaveLength(2);
});

test("a subscription keeps what `setup` made for it, until it ends", async () => {
  const { world, call, watch } = start(() => "done");
  const stop = await watch();
  world.token = "the-second-token";
  await call();
  await settle();
  expect(world.closed).toEqual([]);
  stop();
  await settle();
  expect(world.closed).toEqual(["the-first-token"]);
});

test("a `setup` that is replaced while it runs is still cleaned up", async () => {
  const { world, call } = start(() => "done", settle);
  const first = call();
  await new Promise(process.nextTick);
  world.token = "the-second-token";
  await Promise.all([first, call()]);
  await settle();
  expect(world.closed).toEqual(["the-first-token"]);
});
