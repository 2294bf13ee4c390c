// Ours alone: the MCP project's GitHub server is archived, and neither Debian nor conda-forge has GitHub's own.
import { fakeGitHub } from "../../../packages/server-github/test/fake.js";
import { account } from "../../../packages/server-github/test/fixtures.js";
import { recordedJobs } from "../../../packages/server-github/test/recordings.js";
import { listen } from "../../support/loopback.js";
import { memory, race, requireFacts, table, target, tokens, toolListTokens } from "../harness.js";
import { startServer } from "../ours.js";
import { JOBS } from "./jobs.js";

const LATENCY_MS = 100;
const ROUNDS = 3;
const TOKEN = "benchmark-token";

export default async function () {
  let github;
  let answered = [];
  const api = await listen((request) => {
    // A request is one round trip later than the latest one that was answered before it began.
    const now = performance.now();
    const trip = 1 + Math.max(0, ...answered.filter(({ at }) => at <= now).map(({ trip }) => trip));
    answered.push({ at: now + LATENCY_MS - 5, trip });
    return github.answer(request);
  }, LATENCY_MS);
  const ours = () =>
    startServer("github", ["--write", "octo/*"], {
      env: { GITHUB_API_URL: api.url, GITHUB_TOKEN: TOKEN },
    });

  /** Does a job once. Tokens are those of the arguments and of the replies. */
  async function perform(session, { routes, calls = [], uri }) {
    github = fakeGitHub({ ...account(), ...routes });
    answered = [];
    const texts = uri ? [(await session.read(uri)).text] : [];
    for (const call of calls) {
      const replies = await session.pages(...call);
      texts.push(...replies.map(({ text }) => text));
    }
    const trips = Math.max(...answered.map(({ trip }) => trip));
    return { text: texts.join("\n"), calls: texts.length, requests: github.requests.length, trips };
  }

  try {
    const results = await generated(ours, perform);
    const session = await ours();
    try {
      const recorded = process.env.FERRULE_DATA && (await onRecordings(session, perform));
      console.log();
      report(results, recorded, await toolListTokens(session));
    } finally {
      await session.close();
    }
  } finally {
    api.close();
  }
}

async function generated(start, perform) {
  const rows = [];
  for (const [name, [sizes, make]] of Object.entries(JOBS)) {
    for (const size of sizes) {
      const job = make(size);
      const session = await start();
      const runs = [];
      try {
        const rounds = Math.min(ROUNDS, job.rounds ?? ROUNDS);
        const { times } = await race({ times: async () => runs.push(await perform(session, job)) }, rounds);
        for (const { text } of runs) requireFacts(name, text, job.facts);
        const [{ text, calls, requests }] = runs;
        // A request that a busy machine delays looks as if it had waited for another.
        const trips = Math.min(...runs.map((run) => run.trips));
        rows.push({
          job: name,
          size,
          calls,
          requests,
          "round trips": trips,
          "tokens in": tokens(job.uri ?? JSON.stringify(job.calls)),
          "tokens out": tokens(text),
          "median ms": times.median,
          "p95 ms": times.p95,
          "peak MB": memory(session.pid),
        });
      } finally {
        await session.close();
      }
    }
  }
  table(
    `Generated jobs at ${LATENCY_MS} ms a request, each in a new process (p95 is of ${ROUNDS} runs, the first cold)`,
    rows,
  );
  return rows;
}

async function onRecordings(session, perform) {
  const rows = [];
  for (const [name, { call, facts, routes, isError }] of Object.entries(
    recordedJobs(process.env.FERRULE_DATA).jobs,
  )) {
    if (isError) continue;
    const started = performance.now();
    const { text, calls, requests } = await perform(session, { routes, calls: [call] });
    const ms = performance.now() - started;
    requireFacts(name, text, facts);
    rows.push({ job: name, calls, requests, tokens: tokens(text), ms });
  }
  table("Recorded responses", rows);
  return rows;
}

function report(results, recorded, listTokens) {
  const row = (job, size) => results.find((each) => each.job.startsWith(job) && each.size === size);
  const within15 = (goal) => ({ atMost: Math.floor(goal * 1.15) });
  const edit = row("change one line", 121);
  target("the tool list's tokens", listTokens, { atMost: 2200 });
  const inbox = row("inbox", 40);
  target("sequential round trips for the inbox", inbox["round trips"], { atMost: 2 });
  target("tokens an item of the inbox", Math.ceil(inbox["tokens out"] / 40), { atMost: 40 });
  target("calls to understand a pull request", row("understand", 20).calls, { atMost: 1 });
  target("sequential round trips for a pull request", row("understand", 20)["round trips"], { atMost: 3 });
  target(
    "sequential round trips for one with 200 threads",
    row("pull request resource", 200)["round trips"],
    {
      atMost: 3,
    },
  );
  target("calls for a review with five comments", row("review", 5).calls, { atMost: 1 });
  target("calls to triage 30 issues and label 10", row("triage", 10).calls, { atMost: 2 });
  target("tokens to change one line of 121 KB", edit["tokens in"] + edit["tokens out"], within15(600));
  if (!recorded) return console.log("- Set FERRULE_DATA for the figures on recorded responses.");
  for (const [job, goal] of [
    ["search issues", 959],
    ["issue comments", 2354],
    ["30 commits", 962],
  ]) {
    target(`tokens for "${job}"`, recorded.find((each) => each.job === job).tokens, within15(goal));
  }
}
