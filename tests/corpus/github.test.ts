import { readdirSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { afterAll, expect, test } from "vitest";
import { fakeGitHub } from "../../packages/server-github/test/fake.js";
import { recordedJobs } from "../../packages/server-github/test/recordings.js";
import { binary } from "../support/binaries.js";
import { listen } from "../support/loopback.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder that holds github/");
const { jobs, used } = recordedJobs(data);

let github = fakeGitHub({});
const api = await listen((request) => github.answer(request));
const session = await launch(binary("github"), [], {
  env: { GITHUB_API_URL: api.url, GITHUB_TOKEN: "test-token-value" },
});
afterAll(async () => {
  await session.close();
  api.close();
});

test("every recording is drawn on", () => {
  expect([...used, "LICENSE"].sort()).toEqual(readdirSync(join(data, "github")).sort());
});

test.each(Object.entries(jobs))("%s", async (_, { routes, call, facts, isError = false }) => {
  github = fakeGitHub(routes);
  const replies = await session.pages(...call);
  const text = replies.map((reply) => reply.text).join("\n");
  expect(replies.at(-1).isError, text).toBe(isError);
  expect(facts.length).toBeGreaterThan(0);
  expect(facts.filter((fact) => !text.includes(fact))).toEqual([]);
  const ownLines = text.split("\n").filter((line) => !/^(?:[>+ -]|\d+[\t+])/.test(line));
  expect(
    ownLines.filter((line) => /\b(?:undefined|NaN)\b|\bnull\b(?! [a-z])|\[object|not read/.test(line)),
  ).toEqual([]);
});
