import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@ferrule/core/testing";
import { expect, onTestFinished, test } from "vitest";
import template from "../../packages/cli/template/src/server.ts";
import { repository } from "../support/binaries.js";
import { listen } from "../support/loopback.js";

const read = (path) => readFileSync(join(repository, path), "utf8").replace(/^ +/gm, "");
const snippets = [...read("CONTRIBUTING.md").matchAll(/(?:^From \[`(.*)`\].*\n\n)?```ts\n([\s\S]*?)```/gm)];

test("every snippet in CONTRIBUTING.md is in the file that it names", () => {
  expect(snippets.length).toBeGreaterThan(5);
  for (const [, path, code] of snippets) expect(read(path)).toContain(code);
});

test.each([
  ["asks, then sends once", { approve: true }, 1, 1],
  ["sends nothing after a no", { approve: false }, 1, 0],
  ["does not ask where --write matches", { approve: false, settings: { write: "i*" } }, 0, 1],
])("the write over HTTP %s", async (_, options, questions, posts) => {
  const received = [];
  const api = await listen(async (request) => {
    received.push([request.method, new URL(request.url).pathname, await request.json()]);
    return new Response(null, { status: 204 });
  });
  onTestFinished(api.close);
  const env = { ACME_APP_TOKEN: "test-token", ACME_APP_API_URL: api.url };
  const { call, asked, close } = await connect(template, { env, ...options });
  onTestFinished(close);

  await call("acmeapp_comment", { id: "i#1", text: "Hello" });
  expect(asked).toEqual(Array(questions).fill(expect.stringContaining("Hello")));
  expect(received).toEqual(Array(posts).fill(["POST", "/items/i%231/comments", { text: "Hello" }]));
});
