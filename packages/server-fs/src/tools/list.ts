import { parts, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { startingPoints } from "../find/entries.ts";
import { listing } from "../find/listing.ts";

export const list = tool({
  name: "list",
  effect: "read",
  description:
    "Show a folder as a tree with file counts, or find names by glob (*.ts matches at any depth; *.ts,!test leaves test out). details adds size and time. all adds gitignored files.",
  input: {
    path: z.string().optional(),
    glob: z.string().max(1000).optional(),
    depth: z.int().min(1).optional(),
    details: z.boolean().optional(),
    all: z.boolean().optional(),
  },
  target: ({ path }) => path ?? ".",
  run: ({ path, ...options }, context) =>
    parts(...startingPoints(context, path).map((place) => () => listing(context, place, options))),
});
