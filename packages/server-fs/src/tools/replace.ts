import { count, FerruleError, z } from "@ferrule/core";
import { withPathsLocked } from "@ferrule/core/internal/files";
import { findReplacements, MAX_FORMS, type Replaced } from "../change/replacements.ts";
import { commitRewrites, DIFF_LINES } from "../change/rewrites.ts";
import { type Context, tool } from "../define.ts";
import { startingPoints } from "../find/entries.ts";
import { reportLinks } from "../find/links.ts";
import { statsOf } from "../support/opened.ts";

// Up to this many matches, all are shown.
const FEW_MATCHES = 6;

export const replace = tool({
  name: "replace",
  effect: "change",
  description:
    "Replace text in all files, as for a rename. pattern is literal, or with regex a JavaScript regex ($1 in to). word: whole words only. expect: fail unless that many match.",
  input: {
    pattern: z.string().min(1).max(100_000),
    to: z.string(),
    path: z.string().optional(),
    glob: z.string().max(1000).optional(),
    regex: z.boolean().optional(),
    word: z.boolean().optional(),
    expect: z.int().optional(),
    dry_run: z.boolean().optional(),
  },
  target: ({ path }) => path ?? ".",
  run: ({ expect, dry_run, ...request }, context) =>
    context.inTurn(() => {
      const { whitelist, signal } = context;
      const searched = request.path ? [whitelist.locate(request.path, "write")] : whitelist.roots;
      return withPathsLocked(
        searched.map(({ path }) => path),
        signal,
        async () => {
          const files = await findReplacements(context, request);
          const matches = files.reduce((sum, file) => sum + file.matches, 0);
          await reportUnvisited(context, request.path, matches);
          const what = `${count(matches, "match")} in ${count(files.length, "file")}`;
          if (expect !== undefined && expect !== matches) {
            const details = files.map(({ place, note }) => `${place.name} (${note})`).join("\n");
            const problem = `Found ${what}, not ${expect}, so nothing was changed`;
            throw new FerruleError("conflict", problem, "See them with dry_run", { details });
          }
          if (matches === 0 && expect !== 0) {
            const fix =
              !request.regex && /[\\.*+^$[(|]/.test(request.pattern)
                ? "The pattern is literal text unless regex is set"
                : "Check the pattern, path and glob with fs_search";
            throw new FerruleError("not_found", "Nothing that can be changed matches", fix);
          }
          const changed = files.filter(({ old, bytes }) => !bytes.equals(old.bytes));
          if (changed.length === 0) return `Nothing changed: ${what}.`;
          // Each match takes an old line and a new one.
          const showsAll = matches <= (dry_run ? DIFF_LINES.dryRun / 2 : FEW_MATCHES);
          const samples = showsAll ? undefined : sampleLines(context, changed);
          const isRename =
            request.word && !request.regex && /^\S+ \S+$/.test(`${request.pattern} ${request.to}`);
          return commitRewrites(
            context,
            changed.map((file) => ({ ...file, samples: samples && (samples.get(file) ?? []) })),
            { summary: [`Replaced ${what}`, `Would replace ${what}`], dryRun: dry_run, isRename },
          );
        },
      );
    }),
});

async function reportUnvisited(context: Context, path: string | undefined, matches: number): Promise<void> {
  const folders = startingPoints(context, path).filter((top) =>
    statsOf(context.whitelist, top).isDirectory(),
  );
  if (matches === 0 && folders.length > 0)
    context.leftOut("any ignored files", "as .gitignore says", "Give one, or its folder, as path");
  for (const folder of folders) await reportLinks(context, folder);
}

/** Picks one line for each form of the change. If there are too many, definitions and changes not yet shown come first. */
function sampleLines({ leftOut }: Context, files: readonly Replaced[]): Map<Replaced, number[]> {
  const seen = new Set<string>();
  const isFirst = (key: string) => !seen.has(key) && !!seen.add(key);
  const ranked = files
    .flatMap((file) => file.forms.filter(({ key }) => isFirst(key)).map((form) => ({ file, ...form })))
    .map((form) => ({ ...form, rank: (form.isDefinition ? 2 : 0) + (isFirst(form.change) ? 1 : 0) }))
    .sort((a, b) => b.rank - a.rank);
  if (ranked.length > MAX_FORMS)
    leftOut("further forms of the change", `past the ${MAX_FORMS} shown`, "Check them with fs_search");
  const lines = new Map<Replaced, number[]>();
  for (const { file, line } of ranked.slice(0, MAX_FORMS))
    lines.set(
      file,
      [...new Set([...(lines.get(file) ?? []), line])].sort((a, b) => a - b),
    );
  return lines;
}
