import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { repository } from "../../support/binaries.js";
import {
  cell,
  mean,
  memory,
  percentile,
  race,
  requireFacts,
  scratch,
  table,
  target,
  tokens,
  toolListTokens,
} from "../harness.js";
import { startServer } from "../ours.js";
import { keywordsOf, peers, textTools } from "./peers.js";
import { startQmd } from "./qmd.js";
import { holdsAnswer, ndcg, retrieval } from "./retrieval.js";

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

const scoresOf = new Map();

async function quality(engine, indexMs, questions, tools, search) {
  const rows = [];
  for (const { text, page, answer } of questions) {
    const { result, ms } = await timed(() => search(text));
    rows.push({
      ms,
      answered: holdsAnswer(result.reply, answer, tools),
      score: ndcg(result.ids, page),
      tokens: tokens(result.reply),
    });
  }
  const column = (name) => rows.map((row) => Number(row[name]));
  scoresOf.set(engine, column("score"));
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
  const qmd = await startQmd(root, pages, work);
  const shortened = (question) => qmd.search(keywordsOf(question, text.parseQuery).join(" "));
  const servers = [
    await quality("qmd through MCP, the question as asked", qmd.indexMs, questions, text, qmd.search),
    await quality("qmd through MCP, no stop words", qmd.indexMs, questions, text, shortened),
  ];
  await qmd.close();
  const first = await start(root);
  const ours = await quality("ferrule-docs, through MCP", first.ms, questions, text, async (query) => {
    const { text: reply } = await first.call("docs_search", { query });
    return { reply, ids: idsIn(reply) };
  });
  const toolList = await toolListTokens(first);
  await first.close();
  table(`${questions.length} questions on ${pages.length} pages`, [ours, ...servers, ...engines]);
  console.log(
    "\nFerrule's ranking was tuned on these questions, and no peer's was. Its lead in nDCG@10, question by question:\n",
  );
  for (const { engine } of [...servers, ...engines]) {
    const lead = mean(scoresOf.get(ours.engine).map((score, at) => score - scoresOf.get(engine)[at]));
    console.log(
      `- over ${engine}: ${cell(lead)}${Math.abs(lead.value) < 2 * lead.error ? ", which may be noise" : ""}`,
    );
  }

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
  target("nDCG@10", ours["nDCG@10"], { atLeast: 0.82 });
  target("share of first replies that hold the answer", ours["answer in first reply"], { atLeast: 0.9 });
  target("mean tokens of a first reply", ours["mean tokens"], { atMost: 1500 });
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
