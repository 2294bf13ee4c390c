import { count, FerruleError, isFerruleError, z } from "@ferrule/core";
import { applyEdits, type Edit, editSchema } from "@ferrule/core/edit";
import type { Whitelist } from "@ferrule/core/files";
import { yieldToEventLoop } from "@ferrule/core/internal/files";
import { UTF16_HINT } from "@ferrule/core/internal/media";
import { commitRewrites, heldBytes, MAX_EDIT_BYTES, type Rewritten } from "../change/rewrites.ts";
import { tool } from "../define.ts";
import { ENCODING_HINT } from "../read/large-text.ts";

export const edit = tool({
  name: "edit",
  effect: "change",
  description:
    "Replace exact text in one or more files, and get a diff. old must occur once, unless all. Edits apply in order; if one fails, none does.",
  input: {
    edits: z.array(editSchema).min(1).max(1000),
    dry_run: z.boolean().optional(),
    encoding: z.string().max(40).optional(),
  },
  target: ({ edits }) => [...new Set(edits.map(({ path }) => path))],
  run: ({ edits, dry_run, encoding }, context) =>
    context.inTurn(async () => {
      const files = (await edited(context.whitelist, edits, encoding)).filter(
        ({ old, bytes }) => !bytes.equals(old.bytes),
      );
      if (files.length === 0) return "Nothing changed: new is the same as old.";
      const what = files.length === 1 ? files[0]?.place.name : count(files.length, "file");
      return commitRewrites(context, files, {
        summary: [`Edited ${what}`, `Would edit ${what}`],
        dryRun: dry_run,
        encoding,
        lines: 40,
      });
    }),
});

/** Tries every file, so that one reply names all that must be mended. */
async function edited(
  whitelist: Whitelist,
  edits: readonly Edit[],
  encoding: string | undefined,
): Promise<Rewritten[]> {
  const byFile = new Map<string, Edit[]>();
  for (const one of edits) {
    const { path } = whitelist.locate(one.path, "write");
    byFile.set(path, [...(byFile.get(path) ?? []), one]);
  }
  const files: Rewritten[] = [];
  const failures: FerruleError[] = [];
  const hold = heldBytes();
  for (const [path, its] of byFile) {
    const place = whitelist.placeOf(path);
    let file: Rewritten;
    try {
      const old = whitelist.readUnmasked(place, MAX_EDIT_BYTES);
      file = {
        place,
        old,
        bytes: applyEdits(old.bytes, its, place.name, {
          encoding,
          encodingHint: ENCODING_HINT,
          binaryHint: UTF16_HINT,
        }),
      };
    } catch (error) {
      if (!isFerruleError(error)) throw error;
      failures.push(error);
      continue;
    }
    files.push(hold(file));
    await yieldToEventLoop();
  }
  const [first, ...others] = failures;
  if (!first) return files;
  if (edits.length === 1) throw first;
  const details = [first.details, ...others.map(({ message }) => message)].filter(Boolean).join("\n");
  throw new FerruleError(first.kind, `${first.what}. No edit was applied`, first.fix, { details });
}
