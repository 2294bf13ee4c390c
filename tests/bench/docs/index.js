import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repository } from "../../support/binaries.js";
import {
  memory,
  percentile,
  race,
  requireFacts,
  scratch,
  table,
  target,
  tokenShare,
  tokens,
  toolListTokens,
} from "../harness.js";
import { startServer } from "../ours.js";
import { peers, textTools } from "./peers.js";
import { ndcg, retrieval } from "./retrieval.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const idsIn = (text) =>
  text.split("\n").flatMap((line) => (/^(?:[>(]|More:|Left out:)/.test(line) ? [] : line.split(/#| \| /, 1)));

async function timed(work) {
  const started = performance.now();
  const result = await work();
  return { result, ms: performance.now() - started };
}

function save(root, pages) {
  for (const { id, text } of pages) {
    mkdirSync(dirname(join(root, id)), { recursive: true });
    writeFileSync(join(root, id), text);
  }
  return root;
}

/** The server's peak and its indexer's, added. */
function peakMemory(pid) {
  if (process.platform !== "linux") return Number.NaN;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return children.reduce((sum, child) => sum + memory(child), memory(pid));
}

/** Starts a server, and times it from the end of the handshake to its first full answer. */
async function start(root) {
  const args = [root, "--notes", join(root, "notes"), "--project", join(repository, "packages/core")];
  const spawned = performance.now();
  const session = await startServer("docs", args, { env: { XDG_CACHE_HOME: `${root}-cache` } });
  const { ms } = await timed(async () => {
    while ((await session.call("docs_search", { query: "encryption" })).text.includes("still being indexed"));
  });
  return { ...session, ms, sinceSpawn: performance.now() - spawned, peak: peakMemory(session.pid) };
}

/** The labelled answers are paraphrases, so one counts as shown if the reply has 80% of its words. */
async function quality(engine, indexMs, questions, { analyse, parseQuery }, search, rankedIds) {
  const rows = [];
  for (const { text, page, answer } of questions) {
    const { result, ms } = await timed(() => search(text));
    const shown = analyse(result.reply);
    const words = [...parseQuery(answer).terms.keys()];
    const answered = words.filter((word) => shown.includes(` ${word} `)).length >= 0.8 * words.length;
    rows.push({
      ms,
      answered,
      score: ndcg(result.ids ?? (await rankedIds(text)), page),
      tokens: tokens(result.reply),
    });
  }
  const column = (name) => rows.map((row) => Number(row[name]));
  return {
    engine,
    "nDCG@10": mean(column("score")),
    "answer in first reply": mean(column("answered")),
    "mean tokens": mean(column("tokens")),
    "index ms": indexMs,
    "median ms": percentile(column("ms"), 0.5),
    "p95 ms": percentile(column("ms"), 0.95),
  };
}

async function jobs(size, { call, read }, id, libraries) {
  const tool = (name, args) => async (round) =>
    (await call(`docs_${name}`, typeof args === "function" ? args(round) : args)).text;
  const resource = (uri) => async () => (await read(uri)).text;
  const list = [
    ["search", tool("search", { query: "Which instance types support EBS encryption?" }), "EBSEncryption.md"],
    ["read a section", tool("read", { refs: [`${id}#supported-instance-types`] }), "M3"],
    ["read an outline", tool("read", { refs: [id], outline: true }), "Supported instance types"],
    ["read a document", tool("read", { refs: [id] }), "M3"],
    ["list", tool("list", {}), "documents in"],
    ["docs://documents", resource("docs://documents"), "size_bytes"],
    ["docs://documents/{id}", resource(`docs://documents/${id}`), "M3"],
    ["docs://documents/{id}/meta", resource(`docs://documents/${id}/meta`), "preview"],
    [
      "create a note",
      tool("create_note", (round) => ({ title: `Note ${round}`, content: "text" })),
      "Created",
    ],
    ...(libraries
      ? [
          [
            "search npm:sharp",
            tool("search", { query: "rotate an image by an angle", in: "npm:sharp" }),
            "Sharp.rotate",
          ],
          ["docs://lib/zod/api/string", resource("docs://lib/zod/api/string"), "ZodString"],
          ["docs://lib/zod/docs", resource("docs://lib/zod/docs"), "Zod"],
        ]
      : []),
  ];
  const rows = [];
  for (const [job, run, fact] of list) {
    const { result, ms } = await timed(() => run("first"));
    requireFacts(job, result, [fact]);
    const { median, p95 } = (await race({ run }, 5)).run;
    rows.push({
      pages: size,
      job,
      tokens: tokens(result),
      "first ms": ms,
      "median ms": median,
      "p95 ms": p95,
    });
  }
  return rows;
}

async function measure(work, { pages, questions }) {
  const id = "amazon-ec2-user-guide/EBSEncryption.md";
  const root = save(join(work, "usual"), pages);
  const text = await textTools(work);
  const engines = [];
  for (const [name, index] of Object.entries(peers(root, pages, work, text))) {
    const { result: search, ms } = await timed(index);
    engines.push(await quality(name, ms, questions, text, search));
  }
  const first = await start(root);
  const search = async (query, limit) => (await first.call("docs_search", { query, limit })).text;
  const reply = async (query) => ({ reply: await search(query) });
  const ours = await quality("ferrule-docs, through MCP", first.ms, questions, text, reply, async (query) =>
    idsIn(await search(query, 10)),
  );
  const toolList = await toolListTokens(first);
  await first.close();
  table(`${questions.length} questions on ${pages.length} pages`, [ours, ...engines]);

  // Each copy differs, so that none is collapsed into another.
  const copies = Array.from({ length: 9 }, (_, copy) =>
    pages.map((page) => ({ id: `copy${copy}/${page.id}`, text: `${page.text}\nCopy ${copy}\n` })),
  );
  const sizes = [
    [50, () => save(join(work, "small"), [...pages.slice(0, 49), pages.find((page) => page.id === id)])],
    [pages.length, () => root],
    [pages.length * 10, () => save(join(work, "large"), [...pages, ...copies.flat()])],
  ];
  const [rows, starts] = [[], []];
  for (const [size, folder] of sizes) {
    const session = await start(folder());
    starts.push(session);
    rows.push(...(await jobs(size, session, id, size === 50)));
    await session.close();
  }
  table("Each tool and resource: one call, and no network", rows);
  const [small, restart, large] = starts;
  const runs = {
    "50 pages": small,
    [`${pages.length} pages`]: first,
    "the same, restarted": restart,
    "ten times the pages": large,
  };
  table(
    "To the first full answer",
    Object.entries(runs).map(([run, { ms, sinceSpawn, peak }]) => ({
      run,
      "ms from handshake": ms,
      "ms from spawn": sinceSpawn,
      "peak MB, with indexer": peak,
    })),
  );
  console.log();
  target("nDCG@10", ours["nDCG@10"], { atLeast: 0.8 });
  target("mean tokens of a first reply", ours["mean tokens"], { atMost: 1000 });
  tokenShare("the cheapest engine's", [
    [ours["mean tokens"], Math.min(...engines.map((engine) => engine["mean tokens"]))],
  ]);
  target("first index, as a multiple of FTS5 with the same analyser", first.ms / engines[1]["index ms"], {
    atMost: 2,
  });
  target("a restart, as a share of the first index", restart.sinceSpawn / first.sinceSpawn, { atMost: 0.25 });
  target("median search in ms", ours["median ms"], { atMost: 10 });
  target("indexing ten times the pages, as a multiple", large.ms / first.ms, { atMost: 12 });
  target("peak MB at ten times the pages", large.peak, { atMost: 300 });
  target("tool list tokens", toolList, { atMost: 450 });
}

export default async function () {
  if (!process.env.FERRULE_DATA)
    return console.log("Skipped: set FERRULE_DATA to the folder that holds retrieval/.");
  mkdirSync(scratch, { recursive: true });
  const work = mkdtempSync(join(scratch, "docs-"));
  await measure(work, retrieval(process.env.FERRULE_DATA)).finally(() => rmSync(work, { recursive: true }));
}
