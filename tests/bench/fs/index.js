import { statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import {
  memory,
  race,
  ratio,
  referenceFilesystem,
  requireFacts,
  table,
  target,
  tokenShare,
  tokens,
  toolListTokens,
} from "../harness.js";
import { startServer } from "../ours.js";
import { crowd, LOG_LINES, largeText, logs, photos, repository } from "./inputs.js";
import { installedPackages } from "./installed.js";
import { crowdJobs, growingLogJobs, largeEditJobs, logJobs, photoJobs, repositoryJobs } from "./jobs.js";

const ROUNDS = 5;

/** Runs a job once, and gives what was sent and received. An image counts as its type alone. */
async function transcript(session, job) {
  const calls = [];
  const call = async (name, args) => {
    const { text, isError, content } = await session.call(name, args);
    if (isError) throw new Error(`${name}: ${text}`);
    calls.push([JSON.stringify(args), text + content.map(({ mimeType = "" }) => mimeType).join("")]);
    return text;
  };
  await job(call, async (uri) => calls.push([uri, (await session.read(uri)).text]));
  return calls;
}

/** Starts both servers on a folder, and gives each job's figures by server. */
async function compare(input, folder, jobs, rows) {
  const sessions = {
    ferrule: await startServer("fs", [folder]),
    reference: await launch(referenceFilesystem(), [folder], { stderr: "ignore" }),
  };
  const results = {};
  for (const [name, job] of Object.entries(jobs)) {
    const servers = Object.keys(sessions).filter((server) => job[server]);
    const run = (server) => transcript(sessions[server], job[server]);
    const last = {};
    const contender = (server) => async () => {
      last[server] = await run(server);
    };
    for (const server of servers) await run(server);
    const times = await race(
      Object.fromEntries(servers.map((server) => [server, contender(server)])),
      job.rounds ?? ROUNDS,
    );
    results[name] = {};
    for (const server of servers) {
      const calls = last[server];
      requireFacts(`${name} (${server})`, calls.map(([, reply]) => reply).join("\n"), job.facts);
      const { median, p95 } = times[server];
      const figures = {
        tokens: tokens(calls.flat().join("\n")),
        calls: calls.length,
        "median ms": median,
        "p95 ms": p95,
        "peak MB": memory(sessions[server].pid),
      };
      results[name][server] = { ...figures, ...times[server] };
      rows.push({ input, job: name, server, ...figures });
    }
  }
  const toolList = {
    ferrule: await toolListTokens(sessions.ferrule),
    reference: await toolListTokens(sessions.reference),
  };
  for (const session of Object.values(sessions)) await session.close();
  return { ...results, toolList };
}

export default async function fs() {
  const rows = [];
  const repositories = {};
  for (const amount of [112, 1121, 11_210]) {
    const made = repository(amount);
    repositories[amount] = await compare(`${amount} files`, made.folder, repositoryJobs(made), rows);
  }
  const crowded = await compare("100000 files", crowd(), crowdJobs(crowd()), rows);
  const logged = {};
  for (const total of LOG_LINES)
    logged[total] = await compare(`${total} lines`, logs(), logJobs(logs(), total), rows);
  const longest = LOG_LINES.at(-1);
  const log = join(logs(), `${longest}.log`);
  const { size } = statSync(log);
  const grown = await compare(`${longest} lines`, logs(), growingLogJobs(logs(), longest), rows).finally(() =>
    truncateSync(log, size),
  );
  const large = await compare("64 MB", largeText(), largeEditJobs, rows);
  const album = await photos();
  for (const width of [100, 1000, 3200]) await compare(`${width} px`, album, photoJobs(album, width), rows);

  table(
    "Jobs (tokens count arguments and replies; peak is the server's so far, without ripgrep; no upstream requests)",
    rows,
  );
  const usual = repositories[1121];
  table("Tool list", [{ tokens: "o200k", ...usual.toolList }]);
  console.log();
  const saving = ({ ferrule, reference }) => reference.tokens / ferrule.tokens;
  const timeShare = ({ ferrule, reference }) => ratio(ferrule, reference);
  for (const job of ["find a class", "rename it in 12 files"]) {
    target(`the reference's tokens over ours to ${job}`, saving(usual[job]), { atLeast: 10 });
  }
  target(
    "its tokens over ours for 21 lines at line 25,000",
    saving(logged[50_000]["21 lines in the middle"]),
    { atLeast: 10 },
  );
  target("our time over its time for a name search in 100,000 files", timeShare(crowded["name search"]), {
    atMost: 0.1,
  });
  target("our time over its time for a small read", timeShare(usual["read a small file"]), {
    atMost: 1,
  });
  target(
    "peak MB after windows of a 500 MB file",
    logged[LOG_LINES.at(-1)]["last 20 lines, after a change"].ferrule["peak MB"],
    { atMost: 150 },
  );
  target("our time over its time for an edit", timeShare(usual["edit a line"]), { atMost: 2 });
  target(
    "our time over its time for the tail of a 500 MB log that has grown",
    timeShare(grown["last 20 lines, after it grew"]),
    { atMost: 3 },
  );
  target("peak MB in an edit of 64 MB", large["edit a line"].ferrule["peak MB"], { atMost: 400 });
  const both = [usual, crowded, logged[50_000]].flatMap(Object.values).filter((job) => job.reference?.tokens);
  tokenShare(
    "the reference's",
    both.map(({ ferrule, reference }) => [ferrule.tokens, reference.tokens]),
  );
  target("the tool list in tokens", usual.toolList.ferrule, { atMost: 1100 });
  await installedPackages();
}
