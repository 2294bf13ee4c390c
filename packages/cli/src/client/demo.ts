import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { FerruleError } from "@ferrule/core";
import { walk } from "@ferrule/core/files";
import { isSecretPath } from "@ferrule/core/internal/files";
import { decodeText } from "@ferrule/core/internal/media";
import { FAILED } from "../exit.ts";
import { serveCommand } from "../self.ts";
import { paint, printable, printForeign, shellLine, status } from "../terminal.ts";
import { patiently, withClient } from "./connect.ts";
import { blockText } from "./render.ts";

/** From the most telling kind of file to the least. */
const SAMPLES = [/^readme\.(?:md|txt|rst)$/i, /\.mdx?$/i, /\.(?:txt|rst|html?)$/i, /\.(?:pdf|docx)$/i, /./];
const MAX_SAMPLE_BYTES = 1024 * 1024;

type Step = [tool: string, argument?: string, value?: string];

interface Sample {
  file: string;
  word: string;
  isDocument: boolean;
}

/** A search and a read on the filesystem and docs servers, through a real client. It changes nothing. */
export async function demo(given: string): Promise<void> {
  const folder = resolve(given);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new FerruleError("invalid", `${folder} is not a folder`, "Name a folder of code or documents");
  const calls = callsFor(await sampleOf(folder));
  // The flags leave the folder's own ferrule.json nothing to narrow.
  const folders = ["--project", folder, "--fs-dirs", folder, "--docs-sources", folder];
  const limits = ["--tools", calls.map(([name]) => name).join(), "--read-only", "--max-tokens", "500"];
  const serve = [...folders, "--only", "fs,docs", ...limits];
  console.log(
    `The filesystem and docs servers on ${printable(folder)}, read-only, with replies cut to 500 tokens.`,
  );
  await withClient({ serve }, async (client) => {
    for (const [name, argument = "", value] of calls) {
      const started = performance.now();
      const result = await client.callTool(
        { name, arguments: value ? { [argument]: value } : {} },
        patiently,
      );
      status();
      const line = shellLine(["ferrule", "call", name, ...(value ? [`${argument}=${value}`] : [])]);
      const took = `(${Math.round(performance.now() - started)} ms)`;
      console.log(`\n${paint("bold", `$ ${printable(line)}`)}  ${paint("dim", took)}`);
      printForeign(result.content.map(blockText).join("\n"));
      if (result.isError) process.exitCode = FAILED;
    }
  });
  const add = shellLine(["claude", "mcp", "add", "ferrule", "--", ...serveCommand(["--project", folder])]);
  // Claude Code keeps the entry for the folder in which it is added.
  const steps = [shellLine(["cd", folder]), add].map((step) => `  ${paint("bold", printable(step))}`);
  console.log(`\nTo add them to Claude Code for that folder, run:\n\n${steps.join("\n")}\n`);
}

function callsFor(sample: Sample | undefined): Step[] {
  if (!sample) return [["fs_list"], ["docs_list"]];
  const { file, word, isDocument } = sample;
  const code: Step[] = [
    ["fs_search", "pattern", word],
    ["fs_read", "paths", `${file}:1-12`],
  ];
  return isDocument
    ? [...code, ["docs_search", "query", word], ["docs_read", "refs", file]]
    : [...code, ["docs_list"]];
}

/** A file of the folder to read, and a word that is worth searching for. */
async function sampleOf(folder: string): Promise<Sample | undefined> {
  const files = (await walk(folder)).filter((path) => !isSecretPath(path) && !/(?:^|\/)\./.test(path));
  files.sort((a, b) => a.split("/").length - b.split("/").length);
  const sizeOf = (path: string) => statSync(join(folder, path)).size;
  for (const kind of SAMPLES) {
    const file = files.find(
      (path) => kind.test(path) && sizeOf(path) > 0 && sizeOf(path) <= MAX_SAMPLE_BYTES,
    );
    if (!file) continue;
    const { text, lossy } = decodeText(readFileSync(join(folder, file)));
    const isBinary = lossy || /\.(?:pdf|docx)$/i.test(file);
    return { file, word: commonestWord(isBinary ? file : text), isDocument: kind !== SAMPLES.at(-1) };
  }
  return undefined;
}

function commonestWord(text: string): string {
  const counts = new Map<string, number>();
  // Short words are mostly the language's own, such as "the" and "with".
  for (const word of text.match(/\p{L}{6,30}/gu) ?? text.match(/[\p{L}\d]{1,30}/gu) ?? [])
    counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? "the";
}
