import { existsSync } from "node:fs";
import { count, FerruleError, isFerruleError, parseName, z } from "@ferrule/core";
import { splitSymbol } from "@ferrule/core/code";
import { type Edit, editFile, editSchema, type FileEdit } from "@ferrule/core/edit";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { withPathsLocked, yieldToEventLoop } from "@ferrule/core/internal/files";
import { UTF16_HINT } from "@ferrule/core/internal/media";
import { commitRewrites, MAX_EDIT_BYTES, memoryGuard, type Rewritten } from "../change/rewrites.ts";
import { type Context, tool } from "../define.ts";
import { ENCODING_HINT } from "../read/large-text.ts";

export const edit = tool({
  name: "edit",
  effect: "change",
  description:
    "Replace exact text in files. old must occur once, unless all. With path a.ts#Class.method and no old, new replaces that symbol. If one edit fails, none applies.",
  input: {
    edits: z.array(editSchema).min(1).max(1000),
    dry_run: z.boolean().optional(),
    encoding: z.string().max(40).optional(),
  },
  target: ({ edits }) => [...new Set(edits.map(({ path }) => path))],
  run: ({ edits, dry_run, encoding }, context) =>
    context.inTurn(() => {
      const byFile = groupByFile(context.whitelist, edits);
      return withPathsLocked(byFile.keys(), context.signal, async () => {
        const edited = await editAll(context, [...byFile.values()], encoding);
        const files = edited.filter(({ old, bytes }) => !bytes.equals(old.bytes));
        if (files.length === 0) return "Nothing changed: new is the same as old.";
        const what = files.length === 1 ? files[0]?.place.name : count(files.length, "file");
        return commitRewrites(context, files, {
          summary: [`Edited ${what}`, `Would edit ${what}`],
          dryRun: dry_run,
          encoding,
        });
      });
    }),
});

interface EditsOfFile {
  place: NamedPath;
  edits: FileEdit[];
}

function groupByFile(whitelist: Whitelist, edits: readonly Edit[]): Map<string, EditsOfFile> {
  const byFile = new Map<string, EditsOfFile>();
  for (const { path: typed, ...edit } of edits) {
    let place = whitelist.locate(typed, "write");
    const { path, symbol } = splitSymbol(typed);
    // A file's own name may hold a `#`.
    const namesSymbol = symbol !== undefined && !existsSync(place.path);
    if (namesSymbol) place = whitelist.locate(path, "write");
    const file = byFile.get(place.path) ?? { place, edits: [] };
    if (place.via) file.place = place;
    file.edits.push(namesSymbol ? { ...edit, symbol } : edit);
    byFile.set(place.path, file);
  }
  return byFile;
}

/** Tries every file, so that one reply names all that must be fixed. */
async function editAll(
  { whitelist, signal }: Context,
  wanted: readonly EditsOfFile[],
  encoding: string | undefined,
): Promise<Rewritten[]> {
  const options = { encoding, encodingHint: ENCODING_HINT, binaryHint: UTF16_HINT, masker: whitelist.masker };
  const files: Rewritten[] = [];
  const failures: FerruleError[] = [];
  const guard = memoryGuard();
  for (const { place, edits } of wanted) {
    let file: Rewritten;
    try {
      const old = whitelist.readUnmasked(place, MAX_EDIT_BYTES);
      file = { place, old, bytes: await editFile(old.bytes, edits, parseName(place.name), options) };
    } catch (error) {
      if (!isFerruleError(error)) throw error;
      failures.push(error);
      continue;
    }
    guard(file);
    files.push(file);
    await yieldToEventLoop(signal);
  }
  const [first, ...others] = failures;
  if (!first) return files;
  if (wanted.length === 1 && wanted[0]?.edits.length === 1) throw first;
  const details = [first.details, ...others.map(({ message }) => message)].filter(Boolean).join("\n");
  throw new FerruleError(first.kind, `${first.what}. No edit was applied`, first.fix, { details });
}
