import { count, exactName, oneLine, page, parts, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { errorOf } from "../index/store.ts";
import { dependenciesOf, NPM } from "../npm/source.ts";
import { pathsIn, type Scope, someOf, summariesIn, unfinished } from "../sources/scope.ts";

const LONG_LIST = 100;

/** Where the documents are, so that a reader of a long list can go straight to one folder. */
function overview(scope: Scope): string {
  const { source, within } = scope;
  const paths = pathsIn(scope);
  const folders = new Map<string, number>();
  for (const path of paths.length > LONG_LIST ? paths : []) {
    const folder = path.slice(0, path.indexOf("/", within.length) + 1);
    if (folder) folders.set(folder, (folders.get(folder) ?? 0) + 1);
  }
  const names = [...folders].map(([folder, size]) => `${exactName(source.prefix + folder)} (${size})`);
  const total = `${count(paths.length, "document")} in ${exactName(source.name)} (${oneLine(source.collection.origin.label)})`;
  return names.length > 1 ? `${total}: ${someOf(names, 40)}` : total;
}

function rowOf({ id, path, summary }: ReturnType<typeof summariesIn>[number]): string {
  const reason = summary?.problem && `skipped: ${oneLine(errorOf(summary.problem).what.replace(path, "it"))}`;
  return [exactName(id), summary?.title, summary?.tokens, summary?.warning, reason]
    .filter(Boolean)
    .join(" | ");
}

export const list = tool({
  name: "list",
  effect: "read",
  description: "List the documents with their titles and sizes in tokens, and the files that were skipped.",
  input: { in: z.string().max(4096).optional() },
  target: (args) => args.in,
  async run({ in: within }, { library }) {
    if (within?.trim() === NPM) {
      const empty = "No project with dependencies was found. Start the server with --project <dir>.";
      return page(dependenciesOf(library.projects()), (name) => exactName(NPM + name), {
        noun: "package",
        empty,
      });
    }
    const scopes = await library.scopes(within);
    const documents = await library.consult(scopes, () => scopes.flatMap(summariesIn));
    const skippedFirst = documents.sort((a, b) => Number(!a.summary?.problem) - Number(!b.summary?.problem));
    return parts(
      [...scopes.map(overview), ...library.leftOut(), ...unfinished(scopes)].join("\n"),
      page(skippedFirst, rowOf, { noun: "document", key: ({ id }) => id }),
    );
  },
});
