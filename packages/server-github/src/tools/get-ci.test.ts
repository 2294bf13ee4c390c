import fc from "fast-check";
import { expect, test } from "vitest";
import { failure, redirect } from "../../test/fake.js";
import {
  checkRoutes,
  checkRun,
  commit,
  failingLog,
  HEAD,
  job,
  logText,
  pullRoutes,
  R,
  run,
  times,
} from "../../test/fixtures.js";
import { FAILED_STEPS } from "../../test/logs.js";
import { start } from "../../test/session.ts";
import { logBatches } from "../ci/log.ts";

const JOB = "octo/site/job/51";
const withLog = (log, conclusion = "failure") => ({
  [`GET ${R}/actions/jobs/51`]: job(51, "test", conclusion),
  [`GET ${R}/actions/jobs/51/logs`]: redirect("http://127.0.0.1:10/storage/51?signature=x", 302),
  "GET /storage/51": typeof log === "string" ? () => new Response(log) : log,
  [`GET ${R}/check-runs/51/annotations`]: [],
});

test("a long job gives its failing step and the real error, and the log's host gets no token", async () => {
  const { text, github } = await start({
    ...pullRoutes(),
    ...checkRoutes([
      checkRun(50, "test (windows)", "cancelled"),
      checkRun(51, "test", "failure", { output: { annotations_count: 2 } }),
      checkRun(52, "lint", "success"),
    ]),
    ...withLog(() => failingLog(5)),
    [`GET ${R}/check-runs/51/annotations`]: [
      { annotation_level: "failure", path: "src/cart.ts", start_line: 4, message: "Wrong total" },
      { annotation_level: "warning", path: ".github", message: "Node 16 is deprecated" },
    ],
  });
  const reply = await text("gh_get_ci", { target: "octo/site#7" });
  for (const fact of [
    `checks: 1 failure, 1 cancelled, 1 success\nfailure: test ${JOB}\nannotation src/cart.ts:4\n> Wrong total\nstep 2 failure: Run npm test`,
    "5004\t FAIL  src/cart.test.ts > totals\n5005\tAssertionError: expected 41 to be 42",
    "##[error]Process completed with exit code 1.\ncancelled: test (windows)",
  ]) {
    expect(reply).toContain(fact);
  }
  for (const noise of ["\x1b", "2026-03-04T", "git config", "deprecated", "echo error"])
    expect(reply).not.toContain(noise);
  expect(reply.split("\n").length).toBeLessThan(40);
  expect(github.sent("GET /storage/51").map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each(Object.entries(FAILED_STEPS))("the cause is found in %s", async (_, { lines, facts, noise }) => {
  const step = ["##[group]Run x", "##[endgroup]", ...lines, "##[error]Process completed with exit code 1."];
  const reply = await (await start(withLog(logText(step)))).text("gh_get_ci", { target: JOB });
  expect(facts.filter((fact) => !reply.includes(fact))).toEqual([]);
  expect(noise.filter((text) => reply.includes(text))).toEqual([]);
  expect(reply.split("\n").length).toBeLessThan(60);
});

test("steps that were allowed to fail are passed over, even one that ends in the second the next begins", async () => {
  const step = (name, began, ended) =>
    logText([`##[group]Run ${name}`, "##[endgroup]"], began) + logText([`##[error]${name} broke`], ended);
  const span = { started_at: "2026-03-04T10:00:30Z", completed_at: "2026-03-04T10:00:40Z" };
  const { text } = await start({
    ...withLog(step("optional", "10", "30") + step("real", "30", "40") + step("upload", "41", "42")),
    [`GET ${R}/actions/jobs/51`]: job(51, "test", "failure", {
      steps: [{ number: 3, name: "real", conclusion: "failure", ...span }],
    }),
  });
  const reply = await text("gh_get_ci", { target: JOB });
  expect(reply.match(/\w+ broke/g)).toEqual(["real broke"]);
  expect(reply).toContain(
    "Left out: an error at line 3 of the log of test, in a step that was allowed to fail",
  );
});

test("an error that no tool calls a failure is shown, and an annotation does not repeat the log", async () => {
  const lines = ["db: fatal: no such role", ...times(99, () => "✓ fine"), "##[error]a.ts(1,1): Bad type"];
  const { text } = await start({
    ...withLog(logText(lines)),
    [`GET ${R}/check-runs/51/annotations`]: [
      { annotation_level: "failure", path: "a.ts", start_line: 1, message: "Bad type" },
    ],
  });
  expect(await text("gh_get_ci", { target: JOB })).toMatch(
    /job\/51\nstep 2 .*\n1\tdb: fatal: no such role\n100\t✓ fine\n101\t.*Bad type\nLeft out: the rest of each log/,
  );
});

test("of thousands of errors, the first and the last are shown", async () => {
  const { text } = await start(
    withLog(logText([...times(5000, (n) => `a.ts(${n},1): error TS2304: no name`), "##[error]Exit 2"])),
  );
  const reply = await text("gh_get_ci", { target: JOB });
  expect(reply).toMatch(/\ta\.ts\(1,1\).*a\.ts\(5000,1\).*Exit 2\n.*Left out: more errors/s);
  expect(reply.split("\n").length).toBeLessThan(110);
});

test.each(["timed_out", "cancelled"])(
  "a job that ends as %s with no error shows where it stopped",
  async (conclusion) => {
    const { text } = await start(
      withLog(
        logText(["##[group]Run x", "##[endgroup]", "1%\r99% waiting for db", "Post job cleanup.", "bye"]),
        conclusion,
      ),
    );
    expect(await text("gh_get_ci", { target: JOB })).toMatch(
      new RegExp(`step 2 ${conclusion}: .*\n3\t99% waiting for db\nLeft out`, "s"),
    );
  },
);

test("a run that could not start, an outside check and a status are failures, and a superseded run is not", async () => {
  const outside = checkRun(60, "coverage", "failure", {
    app: { slug: "cover" },
    check_suite: { id: 9 },
    details_url: "https://cover.example/1",
    output: { title: "Down 3%", summary: "cart.ts", text: "Line 4" },
  });
  const runs = [run(41, "startup_failure", { check_suite_id: 2 }), run(40, "cancelled")];
  const { text } = await start({
    [`GET ${R}/commits`]: [commit(1, "", { sha: HEAD })],
    ...checkRoutes(
      [checkRun(50, "old", "cancelled"), outside],
      [{ context: "ci/other", state: "error", description: "Broke" }],
      runs,
    ),
    [`GET ${R}/actions/runs/41`]: runs[0],
    [`GET ${R}/actions/runs/41/jobs`]: { jobs: [] },
  });
  const unstarted = "startup_failure: CI - no job started from .github/workflows/ci.yml";
  expect((await text("gh_get_ci", { target: "octo/site@main" })).split("\n").slice(1)).toEqual([
    "checks: 1 failure, 1 error, 1 startup_failure",
    "failure: coverage - Down 3% https://cover.example/1",
    "> cart.ts",
    ">",
    "> Line 4",
    "error: ci/other - Broke",
    unstarted,
    expect.stringMatching(/^Left out: 1 earlier run/),
  ]);
  expect(await text("gh_get_ci", { target: "https://github.com/octo/site/actions/runs/41" })).toContain(
    unstarted,
  );
});

test("an expired log leaves the failing step", async () => {
  const { text } = await start({ ...withLog(""), [`GET ${R}/actions/jobs/51/logs`]: failure(410, "Gone") });
  expect(await text("gh_get_ci", { target: JOB })).toMatch(
    /step 2 failure: Run npm test\nLeft out: the log of test, GitHub answered 410/,
  );
});

test("a log can be searched, and read by line", async () => {
  const { text, whole } = await start(
    withLog(() => failingLog(2)),
    { maxTokens: 1000 },
  );
  expect((await text("gh_get_ci", { target: JOB, pattern: "^assertion" })).match(/^\d+/gm)).toEqual([
    "2003",
    "2004",
    "2005",
    "2006",
    "2007",
  ]);
  expect(await text("gh_get_ci", { target: JOB, pattern: "absent" })).toBe("(0 matches)");
  expect(await text("gh_get_ci", { target: `${JOB}:-1` })).toBe("4209\tgit config --unset 200");
  expect((await whole("gh_get_ci", { target: `${JOB}:950-1100` })).match(/^\d+/gm)).toEqual(
    times(151, (n) => `${949 + n}`),
  );
  expect(await text("gh_get_ci", { target: `${JOB}:9999` })).toMatch(/^invalid: Line 9999 is past the end/);
});

test("a log's lines are the same wherever its pieces break", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom("", "é✓", "😀 a", "b\r")),
      fc.integer({ min: 1, max: 9 }),
      async (lines, size) => {
        const bytes = Buffer.from(lines.map((line) => `${line}\n`).join(""));
        const read = [];
        for await (const batch of logBatches(
          ReadableStream.from(
            times(Math.ceil(bytes.length / size), (n) => bytes.subarray((n - 1) * size, n * size)),
          ),
        ))
          read.push(...batch);
        expect(read).toEqual(lines);
      },
    ),
    { seed: 4, endOnFailure: true },
  );
});

const step = (name, ...lines) => [`##[group]Run ${name}`, "##[endgroup]", ...lines];
const EXIT = "##[error]Process completed with exit code 1.";
const at = (second) => `2026-03-04T10:00:${second}Z`;

test.each([
  [
    "its annotation",
    at("50"),
    [
      {
        annotation_level: "failure",
        path: ".github",
        message: "The job has exceeded the maximum execution time of 5m0s",
      },
    ],
  ],
  ["its time, for a token that cannot read annotations", at("10"), failure(403, "No")],
])(
  "a job that ran out of time is known by %s, and comes before the gate that it failed",
  async (_, completed_at, notes) => {
    const { text } = await start({
      ...pullRoutes(),
      ...checkRoutes([
        checkRun(52, "gate", "failure", { completed_at: at("20") }),
        checkRun(53, "sibling", "cancelled", { completed_at: at("30") }),
        checkRun(51, "test", "cancelled", { completed_at, output: { annotations_count: 1 } }),
      ]),
      ...withLog(
        logText(step("pytest", "test_hangs ...", "##[error]The operation was canceled.")),
        "cancelled",
      ),
      [`GET ${R}/check-runs/51/annotations`]: notes,
      [`GET ${R}/actions/jobs/52`]: job(52, "gate", "failure"),
      [`GET ${R}/actions/jobs/52/logs`]: new Response(logText(step("exit 1", EXIT))),
    });
    expect(await text("gh_get_ci", { target: "octo/site#7" })).toMatch(
      /test_hangs.*failure: gate.*cancelled: sibling.*Left out: the logs of 1 cancelled job/s,
    );
  },
);

test("a link to an attempt gives that attempt, and one to a workflow its latest run", async () => {
  const { text } = await start({
    [`GET ${R}/actions/runs/40/attempts/1`]: run(40, "success"),
    [`GET ${R}/actions/runs/40/attempts/1/jobs`]: { jobs: [job(1, "first", "success")] },
    [`GET ${R}/actions/runs/40/jobs`]: { jobs: [job(2, "latest", "success")] },
    [`GET ${R}/actions/workflows/ci.yml/runs`]: { workflow_runs: [run(40, "success")] },
  });
  const read = (tail) => text("gh_get_ci", { target: `https://github.com/octo/site/actions/${tail}` });
  expect(await read("runs/40/attempts/1")).toMatch(/^octo\/site\/run\/40\/attempts\/1 .*success: first/s);
  expect(await read("workflows/ci.yml")).toContain("success: latest");
});

test("a fine-grained token is told once that it cannot read checks", async () => {
  const refused = failure(403, "Resource not accessible by personal access token");
  const { text } = await start({
    ...pullRoutes(),
    ...checkRoutes([], [], [run(40, "failure")]),
    ...withLog(logText([EXIT])),
    [`GET ${R}/commits/${HEAD}/check-runs`]: refused,
    [`GET ${R}/actions/runs/40/jobs`]: { jobs: [job(51, "a", "failure"), job(52, "b", "failure")] },
    [`GET ${R}/actions/jobs/52/logs`]: new Response(logText([EXIT])),
    [`GET ${R}/check-runs/51/annotations`]: refused,
    [`GET ${R}/check-runs/52/annotations`]: refused,
  });
  expect((await text("gh_get_ci", { target: "octo/site#7" })).match(/^.*token.*/gm)).toEqual([
    expect.stringMatching(
      /checks from outside Actions, annotations, .* A fine-grained token cannot read checks/,
    ),
  ]);
});

test("a step that was allowed to fail is shown when a later one only checks its outcome", async () => {
  const span = { started_at: at("30"), completed_at: at("31") };
  const { text } = await start({
    ...withLog(
      logText(step("pytest", "FAILED test_a.py::test_total", EXIT), "10") +
        logText(step("exit 1", EXIT), "30"),
    ),
    [`GET ${R}/actions/jobs/51`]: job(51, "test", "failure", {
      steps: [{ number: 3, name: "gate", conclusion: "failure", ...span }],
    }),
  });
  expect(await text("gh_get_ci", { target: JOB })).toMatch(/test_total.*Run exit 1/s);
});

test("warnings alone are no failure, and an error that repeats is shown once", async () => {
  const repeated = times(500, () => "E   DeprecationWarning: the generic unit is deprecated");
  const lines = [
    "✖ 189 problems (0 errors, 189 warnings)",
    ...times(50, (n) => `checked file ${n}`),
    ...repeated,
    EXIT,
  ];
  const reply = await (await start(withLog(logText(lines)))).text("gh_get_ci", { target: JOB });
  expect(reply.match(/189 problems|DeprecationWarning/g)).toEqual(["DeprecationWarning"]);
});

test("a search says when a line was too long to search", async () => {
  const { text } = await start(withLog(logText([`${"x".repeat(20_000)}needle`])));
  expect(await text("gh_get_ci", { target: JOB, pattern: "needle" })).toMatch(
    /^\(0 matches\)\nLeft out: the end of line 1/,
  );
});

test("a link to a line of a step is not read as a line of the whole log", async () => {
  const { text } = await start(withLog("first\nsecond\nthird\nfourth\n"));
  const reply = await text("gh_get_ci", {
    target: "https://github.com/octo/site/actions/runs/40/job/51#step:4:12",
  });
  expect(reply).toMatch(/failure: test.*\nLeft out: the link's #step:4:12, not understood/s);
});
