import {
  memory,
  percentile,
  race,
  requireFacts,
  table,
  target,
  tokenShare,
  tokens,
  toolListTokens,
} from "../harness.js";
import { inbox } from "./inbox.js";
import { jobsFor, ourCatchUp, peerThreads } from "./jobs.js";
import { conversation, workspace } from "./scenes.js";
import { peerProgram, startOurs, startPeer, whenReady } from "./servers.js";
import { serve } from "./service.js";

const SIZES = { small: 0.1, usual: 1, large: 10 };
const [OURS, PEER, UNCACHED] = ["ferrule-slack", "slack-mcp-server", "slack-mcp-server --no-cache"];
// The peer's own limiter makes every search after the first few wait for seconds.
const ROUNDS = (job) => (job.startsWith("search") ? 2 : 9);

export default async function run() {
  peerProgram();
  await inbox();
  for (const [size, scale] of Object.entries(SIZES)) await jobs(size, scale);
  await coldStart();
}

async function jobs(size, scale) {
  const slack = workspace({ people: Math.max(12, 200 * scale), channels: 50 * scale });
  const list = jobsFor(slack, size, scale);
  const service = await serve(slack);
  const sessions = {
    [OURS]: await startOurs(service),
    [PEER]: await startPeer(service),
    [UNCACHED]: await startPeer(service, { flags: ["--no-cache"], home: "uncached" }),
  };
  try {
    await whenReady(() => sessions[PEER].call("conversations_history", { channel_id: "#team-0" }));
    const rows = [];
    for (const job of list) rows.push(...(await compare(slack, sessions, job)));
    table(`Slack, ${size} inputs, warm, on a fake that answers at once`, rows);
    const totals = Object.entries(sessions).map(async ([server, session]) => ({
      server,
      "tool list tokens": await toolListTokens(session),
      "peak MB": memory(session.pid),
    }));
    const overall = await Promise.all(totals);
    table(`After the ${size} jobs`, overall);
    if (size !== "usual") return;
    const [ours, peer] = rows;
    console.log();
    target("calls to catch up", ours.calls, { atMost: 1 });
    target("tokens to catch up on short messages, as a share of the peer's", ours.tokens / peer.tokens, {
      atMost: 0.5,
    });
    const ourTokens = (job) => rows.find((row) => row.job === job && row.server === OURS).tokens;
    tokenShare(
      "the peer's",
      rows.filter(({ server }) => server === PEER).map((row) => [ourTokens(row.job), row.tokens]),
    );
    target("tokens in the tool list", overall[0]["tool list tokens"], { atMost: 900 });
  } finally {
    await Promise.all(Object.values(sessions).map((session) => session.close()));
    service.close();
  }
}

async function compare(slack, sessions, { job, facts, ours, peer }) {
  const rows = [];
  const contenders = {};
  for (const [server, session] of Object.entries(sessions)) {
    const run = server === OURS ? ours : peer;
    if (!run) continue;
    // Without its cache the peer cannot look people up.
    if (server === UNCACHED && job === "find a person") {
      rows.push({ job, server, calls: "not offered" });
      continue;
    }
    await run(session);
    slack.requests = [];
    const replies = await run(session);
    requireFacts(`${server}: ${job}`, replies.join("\n"), facts);
    rows.push({
      job,
      server,
      calls: replies.length,
      tokens: tokens(replies.join("\n")),
      requests: slack.requests.length,
    });
    contenders[server] = () => run(session);
  }
  const times = await race(contenders, ROUNDS(job));
  return rows.map((row) => ({
    ...row,
    "median ms": times[row.server]?.median,
    "p95 ms": times[row.server]?.p95,
  }));
}

async function coldStart() {
  const slack = workspace({ people: 20_000, channels: 5000 });
  const talk = conversation(slack, "eng-deploys", { threads: 9, sentences: 1 });
  slack.latencyMs = 200;
  const service = await serve(slack);
  const history = (channel_id) => (session) =>
    whenReady(() => session.call("conversations_history", { channel_id, limit: "2d" }));
  const [byName, byId] = [history("#eng-deploys"), history(talk.channel.id)];
  const starts = [
    [OURS, 3, () => startOurs(service), async (session) => (await ourCatchUp(talk)(session)).join("\n")],
    [`${PEER}, first start`, 1, () => startPeer(service), byName],
    [`${PEER}, first start, given the id`, 1, () => startPeer(service, { home: "by-id" }), byId],
    [`${PEER}, its cache on disk`, 3, () => startPeer(service), byName],
    [
      `${UNCACHED}, given the id`,
      3,
      () => startPeer(service, { flags: ["--no-cache"], home: "uncached" }),
      byId,
    ],
  ];
  const rows = [];
  try {
    for (const [server, rounds, start, ask] of starts) {
      const samples = [];
      for (let round = 0; round < rounds; round++)
        samples.push(await timeStart(slack, talk, server, start, ask));
      const medians = Object.keys(samples[0]).map((key) => [
        key,
        percentile(
          samples.map((sample) => sample[key]),
          0.5,
        ),
      ]);
      rows.push({ server, starts: rounds, ...Object.fromEntries(medians) });
    }
  } finally {
    service.close();
  }
  table("From a cold start: 20,000 people, 5,000 channels, 200 ms a request", rows);
  const [ours, peer] = rows.map((row) => row["first answer ms"]);
  console.log();
  target("ms to the first answer", ours, { atMost: 3000 });
  target("times sooner than the peer's first start", peer / ours, { atLeast: 5 });
}

async function timeStart(slack, talk, server, start, ask) {
  slack.requests = [];
  const started = performance.now();
  const session = await start();
  try {
    await session.client.listTools();
    const listed = performance.now() - started;
    const answer = await ask(session);
    const answered = performance.now() - started;
    const requests = slack.requests.length;
    requireFacts(server, answer, [talk.facts[0], "Ana Silva"]);
    // The peer's first answer has no replies in it.
    const threads = server === OURS ? [] : await peerThreads(talk)(session);
    requireFacts(server, [answer, ...threads].join("\n"), talk.facts);
    return {
      "tool list ms": listed,
      "first answer ms": answered,
      "with threads ms": performance.now() - started,
      "requests to first answer": requests,
      "peak MB": memory(session.pid),
    };
  } finally {
    await session.close();
  }
}
