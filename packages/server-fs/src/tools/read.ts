import { batch, exactName, under, z } from "@ferrule/core";
import type { Whitelist } from "@ferrule/core/files";
import { splitRange } from "@ferrule/core/text";
import { tool } from "../define.ts";
import { contents } from "../read/contents.ts";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";

export const read = tool({
  name: "read",
  effect: "read",
  description:
    "Read several files at once: text with line numbers, images, PDF and Office files. End a path in :10-40 for those lines, or :-50 for the last 50. encoding is for text that is not UTF-8.",
  input: { paths: z.array(z.string()).min(1).max(1000), encoding: z.string().max(40).optional() },
  target: ({ paths }) => paths,
  run: ({ paths, encoding }, context) =>
    batch(
      paths,
      (reference) => {
        const { path, range } = isOwnName(context.whitelist, reference)
          ? { path: reference }
          : splitRange(reference);
        const place = context.whitelist.locate(path);
        const reply = contents(context, place, { range, encoding });
        return paths.length > 1 ? under(`== ${place.name}`, reply) : reply;
      },
      { noun: "file", label: (reference) => exactName(reference.replace(/:[\d-]+$/, "")) },
    ),
});

/** A file can really be called `backup-12:30`. */
function isOwnName(whitelist: Whitelist, reference: string): boolean {
  return /[:#]/.test(reference) && !!unlessRefused(() => statsOf(whitelist, whitelist.locate(reference)));
}
