// Jobs on real source, beside plain grep and edit tools. Tokens are those of the arguments and the replies.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { memory, race, requireFacts, table, target, tokens, toolListTokens } from "../harness.js";
import { startServer } from "../ours.js";
import { jobsFor, projects } from "./jobs.js";

const { rgPath } = createRequire(new URL("../../../packages/server-fs/", import.meta.url))("@vscode/ripgrep");

/** Plain tools at their cheapest: grep names each file once and reads a window too, and edit shows no diff. */
function plainTools(cwd) {
  const spent = { tokens: 0, calls: 0 };
  const counted = (tool) => (args) => {
    const reply = tool(args);
    spent.tokens += tokens(JSON.stringify(args)) + tokens(reply);
    spent.calls++;
    return reply;
  };
  const grep = counted(({ pattern, path = [], glob, after = 0 }) => {
    const globs = glob?.split(",").map((each) => `--glob=${each}`) ?? [];
    const args = ["-n", "--heading", "--sort=path", `-A${after}`, ...globs, "-e", pattern, ...[path].flat()];
    return execFileSync(rgPath, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  });
  return { spent, grep, edit: counted(({ path }) => `Edited ${path}`) };
}

async function inCopies(source, copies, work) {
  const top = mkdtempSync(join(tmpdir(), "ferrule-code-"));
  const folder = join(top, "project");
  for (let copy = 0; copy < copies; copy++)
    cpSync(source, copies > 1 ? join(folder, `p${copy}`) : folder, { recursive: true });
  const server = await startServer("fs", [folder], { env: { XDG_STATE_HOME: join(top, "state") } });
  try {
    await work(server, folder);
  } finally {
    await server.close();
    rmSync(top, { recursive: true });
  }
}

async function structureTargets(server, folder, { language, file, name }) {
  const outline = (await server.call("fs_read", { paths: [file], outline: true })).text;
  const share = tokens(outline) / tokens(readFileSync(join(folder, file), "utf8"));
  target(`${language}: outline as a share of its file`, share, {
    atMost: language === "TypeScript" ? 1 / 3 : 0.2,
  });
  for (const pattern of [name, "[eE]rror\\("]) {
    const { text } = await server.call("fs_search", { pattern });
    const added = tokens(text) / tokens(text.replace(/^#.*\n|\nLeft out: .*#symbols.*/gm, "")) - 1;
    target(`${language}: % of tokens that symbols add to a search for ${pattern}`, 100 * added, {
      atMost: 20,
    });
  }
  // A search for names alone does the same work, except for parsing.
  const search = (files_only) => () => server.call("fs_search", { pattern: name, files_only });
  const times = await race({ symbols: search(false), none: search(true) }, 5);
  // A changed file must be parsed again.
  const afterEdit = await race(
    {
      symbols: () => {
        appendFileSync(join(folder, file), "\n");
        return search(false)();
      },
    },
    5,
  );
  target(`${language}: ms that symbols add after an edit`, afterEdit.symbols.median - times.none.median, {
    atMost: 50,
  });
  target(`${language}: ms that symbols add to a search`, times.symbols.median - times.none.median, {
    atMost: 50,
  });
}

export default async function code() {
  const rows = [];
  const all = projects();
  for (const project of all) {
    await inCopies(project.source, 1, async (server, folder) => {
      await structureTargets(server, folder, project);
      const jobs = Object.entries(jobsFor(project));
      for (const [job, { ours, plain, facts }] of jobs) {
        const tools = plainTools(folder);
        requireFacts(`${job}, with plain tools`, plain(tools), facts);
        const { text } = await server.call(...ours);
        requireFacts(job, text, facts);
        const ferrule = tokens(JSON.stringify(ours[1])) + tokens(text);
        const { tokens: theirs, calls } = tools.spent;
        rows.push({
          job,
          language: project.language,
          ferrule,
          plain: theirs,
          "plain calls": calls,
          share: ferrule / theirs,
        });
      }
      if (project === all[0])
        target("tokens in the tool list", await toolListTokens(server), { atMost: 1100 });
    });
  }
  table("Tokens for each job (Ferrule takes one call)", rows);
  const mean = Math.exp(rows.reduce((sum, { share }) => sum + Math.log(share), 0) / rows.length);
  console.log();
  target("tokens as a share of plain tools (geometric mean)", mean, { atMost: 1 / 3 });
  target("the largest share", Math.max(...rows.map(({ share }) => share)), { atMost: 1 });
  // The TypeScript project has about 250 files.
  for (const [copies, seconds] of [
    [4, 1],
    [40, 5],
  ]) {
    await inCopies(all[2].source, copies, async (server) => {
      const started = performance.now();
      requireFacts("map", (await server.call("fs_list", { symbols: true })).text, ["Observable"]);
      target(`seconds to map ${copies * 250} files`, (performance.now() - started) / 1000, {
        atMost: seconds,
      });
      target(`MB to map ${copies * 250} files`, memory(server.pid), { atMost: 300 });
    });
  }
}
