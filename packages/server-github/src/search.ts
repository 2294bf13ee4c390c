import { clip, count, exactName, type Page, pageUpstream, quoteVerbatim } from "@ferrule/core";
import type { Api } from "./api/client.ts";
import { onePage, type PageToken } from "./api/pages.ts";
import { nameOf, repoOf, type Schema } from "./api/types.ts";
import type { Context } from "./define.ts";
import { confine, type SearchKind } from "./policy/query.ts";
import { day, rows } from "./render/common.ts";
import { commitRow, issueRow, repoRow } from "./render/rows.ts";

const PER_PAGE = 30;
const RESULTS_CAP = 1000;

export async function searchGitHub(
  { api, scope, leftOut }: Context,
  kind: SearchKind,
  query: string,
  limit = PER_PAGE,
): Promise<Page> {
  const build = (advanced: boolean) => confine(query.toWellFormed(), kind, scope, advanced);
  const plain = build(false);
  const { isConfined, needsAdvanced, ...search } =
    plain.needsAdvanced && (await api.hasAdvancedSearch()) ? build(true) : plain;
  const params = { ...search, per_page: PER_PAGE };
  const load = async (token: PageToken | undefined) => {
    const { hits, total_count, incomplete_results, next } = await find(api, kind, params, token);
    const items = hits.filter(({ repo }) => scope.includes(repo));
    // A count that takes in other repositories would tell something about them.
    const total = isConfined && items.length === hits.length ? total_count : undefined;
    if (kind === "code" && total_count === 0)
      leftOut(
        "other branches and large files",
        "which code search does not index",
        "Use gh_read_files with a glob and pattern",
      );
    if (incomplete_results)
      leftOut("some results", "GitHub's search timed out", "Narrow the query, or try again");
    // Said whether or not any were dropped, which would tell something about them too.
    if (!isConfined)
      leftOut("any results in other repositories", "which are not allowed", "The person can widen --repo");
    if (total && total > RESULTS_CAP)
      leftOut(
        count(total - RESULTS_CAP, "result"),
        `GitHub gives only ${count(RESULTS_CAP, "result")}`,
        "Narrow the query",
      );
    const goesOn = next && ((next[0] ?? 0) - 1) * PER_PAGE < RESULTS_CAP;
    // Without a total, the cap shows only on the last page.
    if (!total && next && !goesOn) leftOut("later results", "GitHub gives no more", "Narrow the query");
    return { items, next: goesOn ? next : undefined, total: total && Math.min(total, RESULTS_CAP) };
  };
  return pageUpstream(load, ({ text }) => text, {
    noun: "result",
    empty: "(no results)",
    limit,
    requests: 2,
    heading: kind === "repos" ? undefined : ({ repo }) => `${repo}:`,
    key: ({ repo, text }) => repo + text.split(/\s/, 1)[0],
  });
}

async function find(api: Api, kind: SearchKind, params: { q: string }, token: PageToken | undefined) {
  type Found<T> = {
    data: { items: T[]; total_count: number; incomplete_results: boolean };
    next: PageToken | undefined;
  };
  const hitsOf = <T>({ data, next }: Found<T>, toHit: (item: T) => { repo: string; text: string }) => ({
    ...data,
    next,
    hits: data.items.map(toHit),
  });
  switch (kind) {
    case "code":
      return hitsOf(
        await onePage(api, "GET /search/code", params, token, "application/vnd.github.text-match+json"),
        (item) => ({
          repo: item.repository.full_name,
          text: codeHit(item),
        }),
      );
    case "repos":
      return hitsOf(await onePage(api, "GET /search/repositories", params, token), (item) => ({
        repo: item.full_name,
        text: repoRow(item),
      }));
    case "commits":
      return hitsOf(await onePage(api, "GET /search/commits", params, token), (item) => ({
        repo: item.repository.full_name,
        text: `${commitRow(item)} ${day(item.commit.author?.date)}`,
      }));
    default:
      return hitsOf(await onePage(api, "GET /search/issues", params, token), (item) => ({
        repo: nameOf(repoOf(item.repository_url)),
        text: issueRow(item),
      }));
  }
}

/** Shows the path, and of each fragment the lines that hold a match. */
function codeHit({ path, text_matches }: Schema<"code-search-result-item">): string {
  const lines = (text_matches ?? []).flatMap(({ property, fragment, matches }) =>
    property === "content" && fragment
      ? fragment
          .split(/\r?\n/)
          .filter((line) => matches?.some(({ text }) => text && line.includes(text.split("\n")[0] as string)))
      : [],
  );
  return rows(
    exactName(path),
    ...[...new Set(lines)].slice(0, 4).map((line) => quoteVerbatim(clip(line.trim(), 200))),
  );
}
