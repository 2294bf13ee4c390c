// The code jobs inside Claude Code, with its own tools and with Ferrule's. Every figure comes from the requests that it
// sends to a scripted model, so our tool list, our instructions and the tool search are counted.
import { join } from "node:path";
import { claude } from "../../clients/claude.js";
import { newSandbox } from "../../clients/sandbox.js";
import { checkJob, inCopy, jobsFor, projects } from "../code/jobs.js";
import { geometricMean, table, target, tokens } from "../harness.js";

const OURS = "mcp__ferrule__";
// Both sides have the same tools. Grep is off unless it is named.
const TOOLS = "Agent,Bash,Read,Grep,Glob,Edit,Write,Skill,ToolSearch";

/** Spells the calls of plain tools as Claude Code's own. */
function builtInCalls(folder) {
  const read = new Set();
  return {
    grep: ({ pattern, path, glob, multiline, after }) => [
      // With multiline, its dot matches a line end. With no head_limit, it stops at 250 lines.
      [
        "Grep",
        {
          pattern: multiline ? `(?-s)${pattern}` : pattern,
          path,
          glob,
          multiline,
          "-A": after,
          output_mode: "content",
          head_limit: 0,
        },
      ],
    ],
    read({ path, line, lines }) {
      read.add(path);
      return [["Read", { file_path: join(folder, path), offset: line, limit: lines }]];
    },
    edit({ path, old, new: text, all }) {
      // Edit refuses a file that has not been read, and one line is enough.
      const first = read.has(path) ? [] : this.read({ path, lines: 1 });
      return [
        ...first,
        ["Edit", { file_path: join(folder, path), old_string: old, new_string: text, replace_all: all }],
      ];
    },
  };
}

function* withBuiltIn(jobs, folder) {
  const spell = builtInCalls(folder);
  for (const [name, job] of jobs) {
    const replies = [];
    const turns = job.plain();
    for (let turn = turns.next(); !turn.done; ) {
      const results = yield turn.value.flatMap(([tool, args]) => spell[tool](args));
      replies.push(...results);
      turn = turns.next(results);
    }
    checkJob(`${name}, with the built-in tools`, job, replies.join("\n"), folder);
  }
}

function* withFerrule(jobs, folder, firstRequest) {
  const loaded = new Set(firstRequest.tools.map(({ name }) => name));
  for (const [name, job] of jobs) {
    const [tool, args] = [OURS + job.ours[0], job.ours[1]];
    if (!loaded.has(tool)) yield ["ToolSearch", { query: `select:${tool}` }];
    loaded.add(tool);
    checkJob(name, job, yield [tool, args], folder);
  }
}

/** The tokens of each string in a request. JSON's escapes would count a line end twice. */
function textTokens(value) {
  if (typeof value === "string") return tokens(value);
  if (value?.type === "tool_use") return tokens(value.name + JSON.stringify(value.input));
  if (value?.input_schema) return tokens(JSON.stringify([value.name, value.description, value.input_schema]));
  if (Array.isArray(value)) return value.reduce((sum, each) => sum + textTokens(each), 0);
  return value ? textTokens(value.text ?? value.content ?? value.tool_name) : 0;
}

/** Runs jobs in one conversation, and gives the size of each request. */
const converse = (project, jobs, script) =>
  inCopy(project.source, async (folder) => {
    const box = newSandbox({ project: folder });
    try {
      if (script === withFerrule) await box.ferrule("install", "claude-code", "--yes");
      const args = ["-p", "Work on the code.", "--tools", TOOLS, "--allowedTools", "Edit,mcp__ferrule"];
      const { requests } = await box.drive(claude, args, (first) => script(jobs, folder, first));
      return requests.map(({ system, tools, messages }) => textTokens([system, tools, messages]));
    } finally {
      box.remove();
    }
  });

async function compare(project, jobs) {
  const theirs = await converse(project, jobs, withBuiltIn);
  const ours = await converse(project, jobs, withFerrule);
  const sum = (sizes) => sizes.reduce((a, b) => a + b);
  // What Claude Code sends before any work, without Ferrule.
  const [base] = theirs;
  return {
    language: project.language,
    "our tool list and instructions": ours[0] - base,
    "context, Ferrule": ours.at(-1) - base,
    "context, built-in": theirs.at(-1) - base,
    share: (ours.at(-1) - base) / (theirs.at(-1) - base),
    "turns, Ferrule": ours.length - 1,
    "turns, built-in": theirs.length - 1,
    "all requests, Ferrule": sum(ours),
    "all requests, built-in": sum(theirs),
  };
}

export default async function insideClaudeCode() {
  const [together, alone] = [[], []];
  for (const project of projects()) {
    const jobs = Object.entries(jobsFor(project));
    together.push(await compare(project, jobs));
    for (const job of jobs) alone.push({ job: job[0], ...(await compare(project, [job])) });
  }
  table("Tokens that all the jobs add to one conversation", together);
  table("Each job in a conversation of its own", alone);
  const mean = (rows) => geometricMean(rows.map(({ share }) => share));
  console.log();
  target("context as a share of the built-in tools', all jobs in one conversation", mean(together), {
    atMost: 0.5,
  });
  target("the same for a job alone (geometric mean)", mean(alone), { atMost: 0.5 });
}
