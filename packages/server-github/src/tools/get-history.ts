import { type Chunk, count, once, pageUpstream, parts, z } from "@ferrule/core";
import { splitRange } from "@ferrule/core/text";
import type { Api } from "../api/client.ts";
import { all, allPages, chunks, onePage, type PageToken } from "../api/pages.ts";
import type { Repo, Schema } from "../api/types.ts";
import { tool } from "../define.ts";
import { blame, pullsOfCommits } from "../history.ts";
import { checkPath, checkRef, Reference, splitCompare } from "../references/names.ts";
import { day, shortRange, words } from "../render/common.ts";
import { commitRow } from "../render/rows.ts";

type Commit = Schema<"commit">;
type Load = (token: PageToken | undefined) => Promise<Chunk<Commit, PageToken> & { title?: string }>;

const COMMITS = "GET /repos/{owner}/{repo}/commits";
const COMPARE = "GET /repos/{owner}/{repo}/compare/{basehead}";
const RECENT = 30;
const PER_PAGE = 100;

export const getHistory = tool({
  name: "get_history",
  effect: "read",
  description:
    "List commits with their pull requests. range: a ref, or v1...v2 for release notes. path: only commits that touch it; a.ts:10-20 gives blame.",
  input: { repo: Reference.optional(), range: Reference.optional(), path: z.string().max(2000).optional() },
  target: ({ repo }) => repo,
  async run(args, { api, refs }) {
    const { repo, ref, number } = refs.target(args.repo, "ref", "number");
    const range = args.range ?? ref ?? (number ? await rangeOfPull(api, repo, number) : undefined);
    const { path: file, range: lines } = splitRange(args.path ?? "");
    const path = checkPath(file) || undefined;
    if (lines)
      return refs.withRepoName(
        await blame(
          api,
          repo,
          (range && (splitCompare(range)?.[1] ?? checkRef(range))) || "HEAD",
          path ?? "",
          lines,
        ),
      );
    const ends = range ? splitCompare(range) : undefined;
    const load: Load = !ends
      ? chunks(api, COMMITS, { ...repo, sha: range && checkRef(range), path, per_page: RECENT })
      : path
        ? touching(api, repo, ends, path)
        : between(api, repo, ends.join("..."));
    const pulls = new Map<string, number>();
    const withPulls: Load = async (token) => {
      const chunk = await (token ? load(token) : first());
      for (const [sha, pull] of await pullsOfCommits(api, repo, chunk.items)) pulls.set(sha, pull);
      return chunk;
    };
    const first = once(() => load(undefined));
    const list = pageUpstream(
      withPulls,
      (commit) => words(commitRow(commit), pulls.has(commit.sha) && `(#${pulls.get(commit.sha)})`),
      {
        noun: "commit",
        empty: "(no commits)",
        key: ({ sha }) => sha,
        heading: ({ commit }) => `${day(commit.committer?.date)}:`,
        limit: ends ? undefined : RECENT,
      },
    );
    return refs.withRepoName(parts(async () => (await first()).title ?? "", list));
  },
});

/** By comparing, since a pull request's own list of commits stops at 250. */
async function rangeOfPull(api: Api, repo: Repo, pull_number: number): Promise<string> {
  const { base, head } = await api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", {
    ...repo,
    pull_number,
  });
  return `${base.sha}...${head.sha}`;
}

function between(api: Api, repo: Repo, basehead: string): Load {
  return async (token) => {
    const number = token?.[0] ?? 1;
    const { data } = await onePage(api, COMPARE, { ...repo, basehead }, [number, null]);
    const behind = data.behind_by > 0 ? ` (and ${data.behind_by} only in the base)` : "";
    const title = `${shortRange(basehead)}: ${count(data.total_commits, "commit")}${behind}, oldest first`;
    const next = number * PER_PAGE < data.total_commits ? ([number + 1, null] as const) : undefined;
    return { items: data.commits, next, total: data.total_commits, title };
  };
}

/** Comparing cannot filter by path, and listing by path cannot stop at a ref, so the two are intersected. */
function touching(api: Api, repo: Repo, [base, head]: [string, string], path: string): Load {
  const found = once(async () => {
    const pages = await allPages(api, COMPARE, { ...repo, basehead: `${base}...${head}`, page: 1 }, "commit");
    const commits = pages.flatMap((page) => page.commits);
    const since = commits.map(({ commit }) => commit.committer?.date ?? "").sort()[0];
    const changes = since ? await all(api, COMMITS, { ...repo, sha: head, path, since }, "commit") : [];
    const shas = new Set(changes.map(({ sha }) => sha));
    return commits.filter(({ sha }) => shas.has(sha));
  });
  return async (token) => {
    const commits = await found();
    const number = token?.[0] ?? 1;
    const next = number * PER_PAGE < commits.length ? ([number + 1, null] as const) : undefined;
    return { items: commits.slice((number - 1) * PER_PAGE, number * PER_PAGE), next, total: commits.length };
  };
}
