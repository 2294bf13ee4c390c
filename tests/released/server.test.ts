import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { repository } from "../support/binaries.js";
import { listen } from "../support/loopback.js";

test("a server written for version 0.1.0 still builds and runs", async () => {
  execFileSync(process.execPath, [join(repository, "node_modules/typescript/bin/tsc")], {
    cwd: import.meta.dirname,
    stdio: "inherit",
  });
  const order = { id: 7, title: "café" };
  const shop = await listen(({ method, url }) =>
    Response.json(method === "GET" && new URL(url).pathname === "/orders" ? { items: [order] } : order),
  );
  onTestFinished(shop.close);
  const { call, read, client, asked, close } = await launch(
    join(import.meta.dirname, "dist/server.js"),
    ["--url", shop.url],
    { approve: (message) => message !== "Any note?" || { note: "rush" } },
  );
  onTestFinished(close);

  expect((await call("shop_search", { query: "caf" })).text).toBe("#7 café");
  expect((await call("shop_get", { ids: [7] })).text).toBe(
    "cafe:\n#7 café\n> café\n> café\n1\tcafé\n1\tcafé\n1\tcafé\nend",
  );
  expect((await call("shop_create", { title: "café" })).text).toBe("#7 café (rush, from nowhere)");
  expect((await call("shop_delete", { id: 7 })).text).toBe("Deleted order 7.");
  expect(asked).toEqual(["Any note?", "Create an order\n\ncafé", "Delete order 7 (cannot be undone)"]);
  expect(JSON.parse((await read("shop://recent")).text)).toEqual({ orders: [order] });
  const { messages } = await client.getPrompt({ name: "investigate_order", arguments: { id: "7" } });
  expect(messages.map(({ content }) => content.text ?? content.resource.text)).toEqual([
    "note 7",
    "Is order 7 late?",
  ]);
});
