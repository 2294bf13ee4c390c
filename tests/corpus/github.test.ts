import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { afterAll, afterEach, expect, test } from "vitest";
import { fakeGitHub } from "../../packages/server-github/test/fake.js";
import { account, content, R } from "../../packages/server-github/test/fixtures.js";
import { realLogs } from "../../packages/server-github/test/real-logs.js";
import { recordedJobs } from "../../packages/server-github/test/recordings.js";
import { checked } from "../../packages/server-github/test/spec/index.js";
import { binary } from "../support/binaries.js";
import { listen } from "../support/loopback.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder that holds github/ and ci-logs/");
const { jobs, used } = recordedJobs(data);

let github = fakeGitHub({});
// Recordings are GitHub's own answers, so only the requests are checked.
const problems = [];
const api = await listen(checked((request) => github.answer(request), problems, { requestsOnly: true }));
afterEach(() => expect(problems.splice(0)).toEqual([]));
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
  github = fakeGitHub({ ...account(), ...routes });
  const replies = await session.pages(...call);
  const text = replies.map((reply) => reply.text).join("\n");
  expect(replies.at(-1).isError, text).toBe(isError);
  expect(facts.length).toBeGreaterThan(0);
  expect(facts.filter((fact) => !text.includes(fact))).toEqual([]);
  const ownLines = text.split("\n").filter((line) => !/^(?:[>+ -]|\d+[\t+])/.test(line));
  expect(
    ownLines.filter((line) =>
      /\b(?:undefined|NaN)\b|\bnull\b(?! [a-z])|\[object|^Left out: .*GitHub answered/.test(line),
    ),
  ).toEqual([]);
});

test("real CI logs give 95% of their critical signals, in 1,500 tokens on average", async () => {
  const results = [];
  for (const { name, routes, call, signals, missing } of realLogs(data)) {
    github = fakeGitHub(routes);
    const replies = await session.pages(...call);
    const { text } = replies[0];
    expect([replies.length, text], name).toEqual([
      1,
      expect.stringContaining("Left out: the rest of each log"),
    ]);
    results.push({ name, signals, missing: missing(text), tokens: countTokens(text), text });
  }
  const sum = (of) => results.reduce((total, each) => total + of(each), 0);
  const share = 1 - sum(({ missing }) => missing.length) / sum(({ signals }) => signals);
  const average = sum(({ tokens }) => tokens) / results.length;
  console.log(
    `${results.length} logs: ${(share * 100).toFixed(1)}% of critical signals, ${Math.round(average)} tokens on average`,
  );
  expect(share, results.flatMap(({ missing }) => missing).join("\n")).toBeGreaterThanOrEqual(0.95);
  expect(average).toBeLessThanOrEqual(1500);

  const replyTo = (start) => results.find(({ name }) => name.startsWith(start)).text;
  expect(replyTo("pip-")).toContain("too many 502 error responses");
  expect(replyTo("cargo-")).toMatch(/EXPECTED:.*ACTUAL OUTPUT:/s);
  expect(replyTo("cargo-")).not.toContain("core::panicking");
  expect(replyTo("airflow-")).not.toContain("0 errors, 189 warnings");
});

test("a document in a repository is read by page, as on disk", async () => {
  const bytes = readFileSync(join(data, "hard-documents", "three-columns.pdf"));
  github = fakeGitHub({ [`GET ${R}/contents/a.pdf`]: content("a.pdf", bytes) });
  const read = async (path) =>
    (await session.call("gh_read_files", { repo: "octo/site", paths: [path] })).text;
  expect(await read("a.pdf#p1")).toMatch(/\[page 1\]\n> \S/);
  expect(await read("a.pdf#p999")).toMatch(/^invalid: a.pdf has \d+ page/);
});
