import { stripVTControlCharacters } from "node:util";
import { clip, FerruleError, z } from "@ferrule/core";
import type { ParsedDocument } from "./document.ts";
import { loadMarkdown } from "./markdown.ts";

const MAX_OUTPUT = 2000;

const Source = z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(""))]);
const Output = z.object({
  text: Source.optional(),
  data: z.object({ "text/plain": Source.optional() }).optional(),
});
const Notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: Source, outputs: z.array(Output).default([]) })),
  metadata: z.object({ language_info: z.object({ name: z.string() }).optional() }).optional(),
});

/** Code in a fence that nothing in it can close. */
function fenced(code: string, language: string): string {
  const longest = (code.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}

export function loadNotebook(json: string, name: string): ParsedDocument {
  let notebook: z.output<typeof Notebook>;
  try {
    notebook = Notebook.parse(JSON.parse(json));
  } catch {
    throw new FerruleError("invalid", `${name} is not a version 4 notebook`, "Open it and save it again");
  }
  const language = /^\w*/.exec(notebook.metadata?.language_info?.name ?? "")?.[0] ?? "";
  const blocks = notebook.cells.flatMap(({ cell_type, source, outputs }) => {
    if (!source.trim()) return [];
    if (cell_type === "markdown") return [source];
    const printed = outputs.map(({ text, data }) => text ?? data?.["text/plain"] ?? "").join("\n");
    const output = clip(stripVTControlCharacters(printed), MAX_OUTPUT);
    return [fenced(source, language), ...(output.trim() ? [fenced(output, "output")] : [])];
  });
  return loadMarkdown(blocks.join("\n\n").replace(/\r\n?/g, "\n"));
}
