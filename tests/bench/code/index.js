// Jobs on real source, beside plain grep and edit tools. Tokens are those of the arguments and the replies.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import {
  geometricMean,
  memory,
  race,
  requireFacts,
  table,
  target,
  tokens,
  toolListTokens,
} from "../harness.js";
import { startServer } from "../ours.js";
import { checkJob, inCopy, jobsFor, projects } from "./jobs.js";

const { rgPath } = createRequire(new URL("../../../packages/server-fs/", import.meta.url))("@vscode/ripgrep");

/** Plain tools at their cheapest: grep names each file once and reads a window too, and edit shows no diff. */
const plainTools = (cwd) => ({
  grep({ pattern, path, glob, multiline, after = 0 }) {
    const globs = glob?.split(",").map((each) => `--glob=${each}`) ?? [];
    const flags = ["-n", "--heading", "--sort=path", `-A${after}`, ...globs, ...(multiline ? ["-U"] : [])];
    const options = { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] };
    return execFileSync(rgPath, [...flags, "-e", pattern, ...(path ? [path] : [])], options);
  },
  read({ path, line, lines }) {
    const window = readFileSync(join(cwd, path), "utf8")
      .split("\n")
      .slice(line - 1, line - 1 + lines);
    return window.map((text, index) => `${line + index}\t${text}`).join("\n");
  },
  edit({ path, ...edit }) {
    const file = join(cwd, path);
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(edit.old, edit.new));
    return `Edited ${path}`;
  },
});

function runPlain(name, job, folder) {
  const tools = plainTools(folder);
  const [sent, replies] = [[], []];
  const turns = job.plain();
  for (let turn = turns.next(); !turn.done; ) {
    const results = turn.value.map(([tool, args]) => tools[tool](args));
    sent.push(...turn.value.map(([, args]) => JSON.stringify(args)));
    replies.push(...results);
    turn = turns.next(results);
  }
  checkJob(`${name}, with plain tools`, job, replies.join("\n"), folder);
  return { calls: sent.length, tokens: [...sent, ...replies].reduce((sum, text) => sum + tokens(text), 0) };
}

const withServer = (source, copies, work) =>
  inCopy(
    source,
    async (folder) => {
      const server = await startServer("fs", [folder], { env: { XDG_STATE_HOME: join(folder, "../state") } });
      await work(server, folder).finally(() => server.close());
    },
    copies,
  );

async function structureTargets(server, folder, { language, file, name, searches }) {
  const outline = (await server.call("fs_read", { paths: [file], outline: true })).text;
  const share = tokens(outline) / tokens(readFileSync(join(folder, file), "utf8"));
  target(`${language}: outline as a share of its file`, share, {
    atMost: language === "TypeScript" ? 1 / 3 : 0.2,
  });
  const sizes = [];
  for (const pattern of [name, ...searches]) {
    const { text } = await server.call("fs_search", { pattern });
    const bare = tokens(text.replace(/^#.*\n|\nLeft out: .*#symbols.*/gm, ""));
    const added = tokens(text) - bare;
    sizes.push({ language, pattern: pattern.replaceAll("|", "\\|"), bare, added, "%": (100 * added) / bare });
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
  return sizes;
}

export default async function code() {
  const [rows, searches] = [[], []];
  const all = projects();
  for (const project of all) {
    await withServer(project.source, 1, async (server, folder) => {
      searches.push(...(await structureTargets(server, folder, project)));
      for (const [name, job] of Object.entries(jobsFor(project))) {
        const { tokens: theirs, calls } = await inCopy(project.source, (copy) => runPlain(name, job, copy));
        const { text } = await server.call(...job.ours);
        checkJob(name, job, text, folder);
        const ferrule = tokens(JSON.stringify(job.ours[1])) + tokens(text);
        rows.push({
          job: name,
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
  table("Tokens that symbol names add to a search", searches);
  const total = (key) => searches.reduce((sum, search) => sum + search[key], 0);
  console.log();
  target("% that they add to all these searches", (100 * total("added")) / total("bare"), { atMost: 20 });
  target("% that they add to one, at most", Math.max(...searches.map((search) => search["%"])), {
    atMost: 20,
  });
  table("Tokens for each job (Ferrule takes one call)", rows);
  const mean = geometricMean(rows.map(({ share }) => share));
  console.log();
  target("tokens as a share of plain tools (geometric mean)", mean, { atMost: 1 / 3 });
  target("the largest share", Math.max(...rows.map(({ share }) => share)), { atMost: 1 });
  // The TypeScript project has about 250 files.
  for (const [copies, seconds] of [
    [4, 1],
    [40, 5],
  ]) {
    await withServer(all[2].source, copies, async (server) => {
      const started = performance.now();
      requireFacts("map", (await server.call("fs_list", { symbols: true })).text, ["Observable"]);
      target(`seconds to map ${copies * 250} files`, (performance.now() - started) / 1000, {
        atMost: seconds,
      });
      target(`MB to map ${copies * 250} files`, memory(server.pid), { atMost: 300 });
    });
  }
}
