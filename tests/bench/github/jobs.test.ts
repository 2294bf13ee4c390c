// The checks would distort the benchmark's timings, so its fakes meet GitHub's specification here.
import { expect, test } from "vitest";
import { start } from "../../../packages/server-github/test/session.ts";
import { FACT, GITHUB_ROUTES, JOBS as SHARED_JOBS } from "../../support/jobs.js";
import { JOBS } from "./jobs.js";

const jobs = {
  ...Object.fromEntries(Object.entries(JOBS).map(([name, [[size], make]]) => [name, make(size)])),
  "the job that all servers share": { routes: GITHUB_ROUTES, calls: [SHARED_JOBS.github], facts: [FACT] },
};

test.each(Object.entries(jobs))("%s", async (_name, { routes, calls = [], uri, facts }) => {
  const { read, whole } = await start(routes);
  let text = uri ? (await read(uri)).text : "";
  for (const call of calls) text += await whole(...call);
  for (const fact of facts) expect(text).toContain(fact);
});
