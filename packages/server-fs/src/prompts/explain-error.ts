import { pathToFileURL } from "node:url";
import { embed, quoteVerbatim, under, z } from "@ferrule/core";
import { completePath } from "../completion.ts";
import { prompt } from "../define.ts";
import { contents } from "../read/contents.ts";
import { framesOf, LINES_AROUND } from "./frames.ts";

export const explainErrorPrompt = prompt({
  name: "explain_error",
  description: "Explain an error, with the code that its stack trace points to.",
  input: {
    error: z.string().max(100_000).describe("The error message or stack trace"),
    path: z.string().optional().describe("A file to include whole"),
  },
  complete: { path: (typed, { whitelist }) => completePath(whitelist, typed) },
  forTypedLine:
    "Explain the error that I typed: its cause first, then the smallest fix. Read the code that it points to with " +
    "fs_read and fs_search. Change nothing yet.",
  run: async (args, context) => [
    "Explain the error below: its cause first, then the smallest fix. If the code shown is not enough, find more " +
      `with fs_search and fs_read. Change nothing yet.\n\n${quoteVerbatim(args.error)}`,
    ...(await framesOf(context, args.error)).map(({ file, line, isGuess }) => {
      const range = { first: Math.max(1, line - LINES_AROUND), last: line + LINES_AROUND };
      const note = isGuess ? " (matched by the end of its path)" : "";
      return under(`== ${file.name}, around line ${line}${note}`, contents(context, file, { range }));
    }),
    ...(args.path ? [embed(pathToFileURL(context.whitelist.locate(args.path).path).href)] : []),
  ],
});
