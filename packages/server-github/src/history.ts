import { exactName, FerruleError, type Page, page, under } from "@ferrule/core";
import { pastTheEnd } from "@ferrule/core/internal";
import type { LineRange } from "@ferrule/core/text";
import { nodesOf } from "./api/answers.ts";
import type { Api } from "./api/client.ts";
import { nameOf, type Repo, same } from "./api/types.ts";
import { day, shortRange, words } from "./render/common.ts";
import { commitRow, subjectOf } from "./render/rows.ts";

/** GitHub's limit. */
const IDS_A_REQUEST = 100;

/** Finds the pull requests of commits whose messages name none, by commit id. REST would take a request for each. */
export async function pullsOfCommits(
  api: Api,
  repo: Repo,
  commits: readonly { node_id: string; commit: { message: string } }[],
) {
  const unnamed = commits.filter(({ commit }) => !/\(#\d+\)$/.test(subjectOf(commit.message)));
  const ids = [...new Set(unnamed.map(({ node_id }) => node_id))];
  const requests = Array.from({ length: Math.ceil(ids.length / IDS_A_REQUEST) }, (_, index) =>
    api.graphql("commitPulls", { ids: ids.slice(index * IDS_A_REQUEST, (index + 1) * IDS_A_REQUEST) }),
  );
  const answers = await api.optional("pull requests that messages do not name", Promise.all(requests));
  const pulls = new Map<string, number>();
  for (const { oid, associatedPullRequests } of answers?.flatMap((answer) => nodesOf(answer)) ?? []) {
    const pull = nodesOf(associatedPullRequests).find(
      (each) => each.merged && same(each.repository.nameWithOwner, nameOf(repo)),
    );
    if (pull) pulls.set(oid, pull.number);
  }
  return pulls;
}

/** Lists the commits that last changed some lines, each with its own lines, newest first. */
export async function blame(
  api: Api,
  repo: Repo,
  ref: string,
  path: string,
  lines: LineRange,
): Promise<Page> {
  const object = (await api.graphql("blame", { ...repo, ref, path })).repository?.object;
  const ranges = (object?.blame ?? object?.target?.blame)?.ranges ?? [];
  const total = ranges.at(-1)?.endingLine;
  if (!total)
    throw new FerruleError(
      "not_found",
      `${nameOf(repo)} has no lines of ${exactName(path)} at ${ref}`,
      "Check the path and the ref",
    );
  const { first, last } = "tail" in lines ? { first: total - lines.tail + 1, last: total } : lines;
  if (first > total) throw pastTheEnd(first, total);

  const byCommit = new Map<string, { commit: (typeof ranges)[number]["commit"]; spans: string[] }>();
  for (const { startingLine, endingLine, commit } of ranges) {
    const [from, to] = [Math.max(first, startingLine), Math.min(last, endingLine)];
    if (from > to) continue;
    const entry = byCommit.get(commit.oid) ?? { commit, spans: [] };
    entry.spans.push(from === to ? `${from}` : `${from}-${to}`);
    byCommit.set(commit.oid, entry);
  }
  const entries = [...byCommit.values()]
    .map(({ commit: { id, oid, message, authoredDate: date, author }, spans }) => ({
      sha: oid,
      node_id: id,
      author: author?.user,
      commit: { message, author: { name: author?.name ?? undefined, date } },
      spans,
    }))
    .sort((a, b) => Date.parse(b.commit.author.date) - Date.parse(a.commit.author.date));
  const pulls = await pullsOfCommits(api, repo, entries);
  const row = (entry: (typeof entries)[number]) =>
    words(
      `${entry.spans.join(",")}:`,
      commitRow(entry),
      day(entry.commit.author.date),
      pulls.has(entry.sha) && `(#${pulls.get(entry.sha)})`,
    );
  return under(`blame of ${exactName(path)} at ${shortRange(ref)}:`, page(entries, row, { noun: "commit" }));
}
