import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkContract, connect } from "@ferrule/core/testing";
import Database from "libsql";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import server from "./server.ts";

let database = "";

beforeEach(() => {
  const folder = mkdtempSync(join(tmpdir(), "orders #1 "));
  database = join(folder, "orders.db");
  new Database(database).exec(readFileSync(new URL("../sample.sql", import.meta.url), "utf8"));
  return () => rmSync(folder, { recursive: true });
});

async function open(options = {}) {
  const session = await connect(server, { settings: { database }, ...options });
  onTestFinished(session.close);
  return session;
}

test("keeps the contract", async () => {
  const examples = { orders_get_status: { id: 42 }, orders_search: {} };
  expect(await checkContract(server, { settings: { database }, examples })).toEqual([]);
});

test("gives an order's status, with the customer's words marked as data", async () => {
  const { call } = await open();
  expect((await call("orders_get_status", { id: 42 })).text).toBe(
    "#42 pending $112.02 2026-01-22 customer2@example.com\n> Still not here. Please send it to the side door.",
  );
  expect((await call("orders_get_status", { id: 501 })).text).toMatch(/^not_found: There is no order 501/);
});

test("pages through every order once, newest first", async () => {
  const { pages } = await open();
  const ids = (await pages("orders_search")).flatMap(({ text }) => text.match(/^#\d+/gm));
  expect(ids).toEqual(Array.from({ length: 500 }, (_, index) => `#${500 - index}`));
});

test("filters, and takes SQL as plain text", async () => {
  const { call } = await open();
  const { text } = await call("orders_search", { customer: "Customer2@", status: "pending" });
  expect(text.match(/^#\d+/gm)).toEqual(["#482", "#42"]);
  for (const customer of ["' OR 1=1 --", "%"])
    expect((await call("orders_search", { customer })).text).toBe("No order matches.");
});

test("deletes only when the person agrees", async () => {
  for (const approve of [undefined, false]) {
    const { call } = await open({ approve });
    expect((await call("orders_delete", { id: 42 })).text).toMatch(/^denied:/);
  }
  const { call, asked } = await open({ approve: true });
  expect((await call("orders_delete", { id: 42 })).text).toBe("Deleted order 42.");
  expect(asked[0]).toContain("Delete order 42 (cannot be undone)\n\n#42 pending");
  expect((await call("orders_get_status", { id: 42 })).text).toMatch(/^not_found:/);
});

test("offers recent orders as JSON, and a prompt that embeds them", async () => {
  const { read, client } = await open();
  const { orders } = JSON.parse((await read("orders://recent")).text);
  expect([orders.length, orders[0].id]).toEqual([20, 500]);
  const { messages } = await client.getPrompt({ name: "investigate_order", arguments: { id: "42" } });
  expect(messages.map(({ content }) => content.text ?? content.resource.uri)).toEqual([
    expect.stringContaining("#42 pending"),
    "orders://recent",
    expect.stringContaining("Is order 42 late"),
  ]);
});

test("says so when the database is missing", async () => {
  const { call } = await open({ settings: { database: `${database}.missing` } });
  expect((await call("orders_search")).text).toMatch(/^not_found: There is no orders database/);
});
