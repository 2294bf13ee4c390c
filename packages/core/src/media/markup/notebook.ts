import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import { FerruleError } from "../../errors/error.ts";
import { markdownBlocks } from "../../text/markdown.ts";
import type { Converted, Omission } from "../converted.ts";
import { fenced, mark } from "./marks.ts";

/** A longer output, such as a training log, keeps half of this from each end. */
const MAX_OUTPUT_LENGTH = 10_000;
const RAW_JSON = "Read the notebook's JSON by a line range";

const Text = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const Output = z.object({
  text: Text.optional(),
  data: z.record(z.string(), z.unknown()).default({}),
  ename: z.string().optional(),
  evalue: z.string().default(""),
  traceback: z.array(z.string()).default([]),
});
const Cell = z.object({
  cell_type: z.string(),
  source: Text.default(""),
  outputs: z.array(Output).default([]),
  metadata: z
    .object({ jupyter: z.object({ source_hidden: z.boolean(), outputs_hidden: z.boolean() }).partial() })
    .optional()
    .catch(undefined),
});
const Notebook = z.object({
  cells: z.array(Cell),
  metadata: z
    .object({
      language_info: z.object({ name: z.string().optional() }).optional(),
      kernelspec: z.object({ language: z.string().optional() }).optional(),
    })
    .optional(),
});

/** Text as a terminal leaves it: without colours, and with only the last state of a progress bar. */
function printed(text: string): string {
  const lines = stripVTControlCharacters(text).split("\n");
  return lines.map((line) => line.split("\r").findLast(Boolean) ?? "").join("\n");
}

/** Replaces embedded pictures by marks, and closes a fence that would swallow the cells below. */
function prose(source: string): string {
  const text = source
    .replace(/\r\n?/g, "\n")
    .replace(/!\[([^[\]\n]*)\]\((?:data|attachment):[^()\n]*\)/g, (_, alt: string) => mark("picture", alt))
    .replace(/<img\s[^<>]*?src=["']data:[^<>]*>/g, mark("picture"));
  const last = /```|~~~/.test(text) ? markdownBlocks(`${text}\n\nend`).at(-1) : undefined;
  return last?.type === "fence" ? `${text}\n${last.markup}` : text;
}

async function outputText(
  { text, data, ename, evalue, traceback }: z.output<typeof Output>,
  cell: string,
  omissions: Omission[],
): Promise<string> {
  const block = (output: string, label = "output") => {
    let shown = printed(output);
    if (shown.length > MAX_OUTPUT_LENGTH) {
      omissions.push({ what: `the middle of ${cell}'s output`, why: "which is very long", how: RAW_JSON });
      const half = MAX_OUTPUT_LENGTH / 2;
      shown = `${shown.slice(0, half)}\n…\n${shown.slice(-half)}`.replace(/\p{Surrogate}/gu, "");
    }
    return shown.trim() && fenced(shown, label);
  };
  if (ename !== undefined) {
    const trace = printed(traceback.join("\n")).replace(/^-+\n/, "");
    return block(
      trace.includes(ename) && trace.includes(evalue) ? trace : `${trace}\n${ename}: ${evalue}`.trim(),
      "error",
    );
  }
  if (text !== undefined) return block(text);
  const as = (type: string) => Text.safeParse(data[type]).data;
  const types = Object.keys(data);
  const plain = as("text/plain") ?? "";
  // Such as `<Figure size 640x480>`, which only stands for a richer form.
  const placeholder = /^(?:<.*>)?$/.test(plain.trim());
  if (types.some((type) => type.startsWith("image/"))) return mark("picture", placeholder ? "" : plain);
  const markdown = as("text/markdown");
  if (markdown) return prose(markdown);
  const html = as("text/html");
  if (html && (placeholder || html.includes("<table"))) {
    const converted = (await import("./html.ts")).convertHtml(html).markdown;
    if (converted) return converted;
  }
  if (!placeholder) return block(plain);
  const json = data["application/json"];
  const source = as("text/latex") ?? (json === undefined ? undefined : JSON.stringify(json));
  if (source === undefined && types.some((type) => type !== "text/plain"))
    omissions.push({ what: `an output of ${cell}`, why: "which only a browser can draw", how: RAW_JSON });
  return block(source ?? plain);
}

export async function convertNotebook(json: string, name: string): Promise<Converted> {
  let notebook: z.output<typeof Notebook>;
  try {
    notebook = Notebook.parse(JSON.parse(json));
  } catch (error) {
    const cause = error instanceof SyntaxError ? "valid JSON" : "a version 4 notebook";
    throw new FerruleError("invalid", `${name} is not ${cause}`, "Open it in Jupyter and save it again");
  }
  const { language_info, kernelspec } = notebook.metadata ?? {};
  const language = /^[\w+#]*/.exec(language_info?.name ?? kernelspec?.language ?? "")?.[0];
  const omissions: Omission[] = [];
  const cells: string[] = [];
  for (const [at, { cell_type, source, outputs, metadata }] of notebook.cells.entries()) {
    const cell = `cell ${at + 1}`;
    const code = source.replace(/\r\n?/g, "\n");
    const blocks = [
      source.trim() &&
        (cell_type === "markdown" ? prose(source) : fenced(code, cell_type === "code" ? language : "")),
    ];
    for (const output of outputs) blocks.push(await outputText(output, cell, omissions));
    const { source_hidden, outputs_hidden } = metadata?.jupyter ?? {};
    const state = `${source_hidden ? ", source hidden" : ""}${outputs_hidden ? ", output hidden" : ""}`;
    const content = blocks.filter(Boolean).join("\n\n");
    if (content) cells.push(`${mark(cell + state)}\n${content}`);
  }
  return { markdown: cells.join("\n\n"), parts: [], omissions };
}
