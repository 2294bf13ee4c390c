import { count, exactName, oneLine, page, parts, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { errorOf, omissionsOf } from "../index/store.ts";
import { listLibraries } from "../libraries/index.ts";
import { firstFew, pathsIn, reportUnlisted, type Selection, summariesIn } from "../sources/selection.ts";

const LONG_LIST = 100;

/** Counts the documents in each folder, so that a reader of a long list can go straight to one folder. */
function overview(selection: Selection): string {
  const { source, within } = selection;
  const paths = pathsIn(selection);
  const folders = new Map<string, number>();
  for (const path of paths.length > LONG_LIST ? paths : []) {
    const folder = path.slice(0, path.indexOf("/", within.length) + 1);
    if (folder) folders.set(folder, (folders.get(folder) ?? 0) + 1);
  }
  const names = [...folders].map(([folder, size]) => `${exactName(source.prefix + folder)} (${size})`);
  const total = `${count(paths.length, "document")} in ${exactName(source.name)} (${oneLine(source.collection.provider.label)})`;
  return names.length > 1 ? `${total}: ${firstFew(names, 40)}` : total;
}

function rowOf({ id, path, summary }: ReturnType<typeof summariesIn>[number]): string {
  const problem = summary?.problem && oneLine(errorOf(summary.problem).what);
  const reason =
    problem && `skipped: ${problem.startsWith(path) ? `it${problem.slice(path.length)}` : problem}`;
  const gaps = omissionsOf(summary).map(({ what, why }) => oneLine(`lacks ${what}, ${why}`));
  return [exactName(id), summary?.title, summary?.tokens, summary?.warning, ...gaps, reason]
    .filter(Boolean)
    .join(" | ");
}

export const list = tool({
  name: "list",
  effect: "read",
  description: "List the documents with their titles and sizes in tokens, and the files that were skipped.",
  input: { in: z.string().max(4096).optional() },
  target: (args) => args.in,
  async run({ in: within }, { catalog, leftOut }) {
    const libraries = listLibraries(catalog, within?.trim() ?? "");
    if (libraries) return libraries;
    const selections = await catalog.select(within);
    const documents = await catalog.whenIndexed(selections, () => selections.flatMap(summariesIn));
    const skippedFirst = documents.sort((a, b) => Number(!a.summary?.problem) - Number(!b.summary?.problem));
    reportUnlisted(selections, leftOut);
    return parts(
      selections.map(overview).join("\n"),
      page(skippedFirst, rowOf, { noun: "document", key: ({ id }) => id }),
    );
  },
});
