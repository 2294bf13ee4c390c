import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { binary } from "../support/binaries.js";
import { FACT } from "../support/jobs.js";
import { claude } from "./claude.js";
import { openTerminal } from "./terminal.js";
import { newWorld } from "./world.js";

const LINES = Array.from(
  { length: 6 },
  (_, n) => `Step ${n}: ${"check the key and ".repeat(5)}stop at ${n}.`,
);
const BODY = LINES.join("\n\n");
const PROCEED = /Do you want to proceed/;
const QUESTION = /requests your input.*Accept/s;

async function open(world, args, script) {
  const terminal = await openTerminal(world, claude, [...args, "--allowedTools", "mcp__ferrule"], script);
  onTestFinished(terminal.close);
  return terminal;
}

const calling = (name, input, reply) =>
  function* () {
    yield ["ToolSearch", { query: `select:mcp__ferrule__${name}` }];
    expect(yield [`mcp__ferrule__${name}`, input]).toContain(reply);
  };
const commenting = (reply) => calling("gh_comment", { on: "octo/site#1", body: BODY }, reply);

/** Scrolls through our question as a person would, up to its buttons, and gives the text that was seen. */
async function readQuestion(terminal) {
  const screen = await terminal.shows(QUESTION);
  const [, top, below] = /requests your input\n(.*?)\s*\[(\d+) more lines? below/s.exec(screen);
  const lines = [top];
  const down = () => terminal.press("Down");
  for (let line = 4; line < 4 + Number(below); line++) {
    const field = new RegExp(`❯ +${line}: +not set\\n(.+)`);
    lines.push(field.exec(await (line === 4 ? terminal.shows(field) : terminal.repeat(down, field)))[1]);
  }
  await terminal.repeat(down, /❯ Accept/);
  return lines.join(" ").replace(/\s+/g, " ").trim();
}

test("despite an allow rule, the person sees all of a comment before it is sent", async () => {
  const world = await newWorld("claude-code");
  const terminal = await open(world, ["Go"], commenting("Commented"));
  expect(await terminal.shows(PROCEED)).toContain("stop at 5.");
  await terminal.repeat((screen) => PROCEED.test(screen) && terminal.press("Enter"), QUESTION);
  expect(await readQuestion(terminal)).toBe(`Comment on octo/site#1 (private) ${LINES.join(" ")}`);
  expect(world.github.writes()).toEqual([]);
  await terminal.submit();
  expect(world.github.writes().map(({ body }) => body)).toEqual([{ body: BODY }]);
});

test("the person sees all of a change to a file that an agent runs, and can refuse it", async () => {
  const world = await newWorld("claude-code");
  const input = { path: ".claude/commands/keys.md", content: BODY };
  const terminal = await open(world, ["Go"], calling("fs_write", input, "The person declined"));
  const seen = await readQuestion(terminal);
  for (const line of LINES) expect(seen).toContain(line);
  await terminal.repeat(() => terminal.press("Right"), /❯ Decline/);
  await terminal.submit();
});

test("nobody is asked about a repository that --github-write names", async () => {
  const world = await newWorld();
  const args = [binary("cli"), "serve", "--github-write", "octo/site"];
  world.write(world.at(".mcp.json"), { mcpServers: { ferrule: { command: process.execPath, args } } });
  await world.drive(claude, ["-p", "Go", "--allowedTools", "mcp__ferrule"], commenting("Commented"));
  expect(world.github.writes()).toHaveLength(1);
});

test("a file, an issue and a channel can be mentioned, and a slow GitHub holds back only its own", async () => {
  const world = await newWorld("claude-code");
  world.write(world.at("start.ts"), "export const inTheFile = 1;");
  const release = world.holdGitHub();
  const terminal = await open(world, [], function* () {});
  const retype = (text) => () => terminal.press("C-u").then(() => terminal.type(text));
  await terminal.shows(/❯/);
  await terminal.repeat(retype("@keys"), /ferrule:slack:/);
  release();
  await terminal.repeat(retype("@issue/octo"), /ferrule:github:\/\/issue/);

  const uris = [pathToFileURL(world.at("start.ts")), "github://issue/octo/site/1", "slack://channel/keys"];
  await terminal.repeat(retype(`${uris.map((uri) => `@ferrule:${uri}`).join(" ")} Compare`), /Compare/);
  const sent = JSON.stringify((await terminal.submit())[0].messages);
  expect(sent).toContain("inTheFile");
  expect(sent.split(FACT)).toHaveLength(3);
});
