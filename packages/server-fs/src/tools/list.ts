import { parts, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { startingPoints } from "../find/entries.ts";
import { listing } from "../find/listing.ts";

export const list = tool({
  name: "list",
  effect: "read",
  alwaysLoad: true,
  description:
    "Show a folder as a tree, or find names by glob (*.ts,!test). symbols: a map of the most used code. details: size and time. all: gitignored too.",
  input: {
    path: z.string().optional(),
    glob: z.string().max(1000).optional(),
    depth: z.int().min(1).optional(),
    symbols: z.boolean().optional(),
    sort: z.enum(["name", "time", "size"]).optional(),
    details: z.boolean().optional(),
    all: z.boolean().optional(),
  },
  target: ({ path }) => path ?? ".",
  run: ({ path, ...options }, context) =>
    parts(...startingPoints(context, path).map((place) => () => listing(context, place, options))),
});
