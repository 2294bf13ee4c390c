import { clip, count, oneLine, page, remember, z } from "@ferrule/core";
import { type Answers, type InboxItem, nodesOf } from "../api/answers.ts";
import { nameOf } from "../api/types.ts";
import { type Context, tool } from "../define.ts";
import { isExact, MOST_PLACES, qualifierFor } from "../policy/query.ts";
import { notA, Reference, Word } from "../references/names.ts";
import { day, who, words } from "../render/common.ts";

type Search = keyof Answers["inbox"];

const SEARCHES: Record<Search, [query: string, noun: string]> = {
  reviews: ["is:pr review-requested:@me", "review request"],
  authored: ["is:pr author:@me", "own pull request"],
  assigned: ["is:issue assignee:@me", "assigned issue"],
  assignedPulls: ["is:pr assignee:@me", "assigned pull request"],
  mentions: ["is:issue mentions:@me", "mention"],
  mentionsInPulls: ["is:pr mentions:@me", "pull request mention"],
};
const TITLE_WIDTH = 72;
const HOURS = { h: 1, d: 24, w: 168 };

const isFailing = ({ statusCheckRollup }: InboxItem) => /FAILURE|ERROR/.test(statusCheckRollup?.state ?? "");
const needsWork = (item: InboxItem) =>
  isFailing(item) || item.reviewDecision === "CHANGES_REQUESTED" || item.mergeable === "CONFLICTING";

/** Most urgent first: what holds other people up, then what waits for the user. An item is shown once. */
const SECTIONS: [heading: string, from: Search[], holds?: (item: InboxItem) => boolean][] = [
  ["reviews asked of you:", ["reviews"], ({ isDraft }) => !isDraft],
  ["your pull requests that need work:", ["authored"], needsWork],
  ["your approved pull requests:", ["authored"], ({ reviewDecision }) => reviewDecision === "APPROVED"],
  ["your other pull requests:", ["authored"]],
  ["assigned to you:", ["assigned", "assignedPulls"]],
  ["mentions:", ["mentions", "mentionsInPulls"]],
  ["drafts that ask for your review:", ["reviews"]],
];
/** The user's other pull requests claim their items early, since only that search has their checks, but are shown last. */
const SHOWN_LAST = "your other pull requests:";

export const inbox = tool({
  name: "inbox",
  effect: "read",
  description:
    "What needs me, most urgent first: reviews, my pull requests, issues, mentions. since: date or 3d.",
  input: { repo: Reference.optional(), since: Word.optional() },
  target: ({ repo }) => repo,
  run({ repo, since }, context) {
    const patterns = repo ? [nameOf(context.refs.target(repo).repo)] : context.scope.patterns;
    return remember(
      () => (since ? parseSince(since) : ""),
      async (time) => {
        const start = z.iso.datetime().safeParse(time).data;
        const items = await loadInbox(context, patterns, start);
        return page(items, ({ row }) => row, {
          empty: words(
            "Nothing open",
            patterns.length > 0 && `in ${patterns.join(", ")}`,
            start && `that changed since ${start}`,
            "needs you.",
          ),
          heading: ({ heading }) => heading,
          key: ({ name }) => name,
        });
      },
    );
  },
});

function parseSince(text: string): string {
  const [, amount, unit] = /^(\d{1,4}) ?([hdw])$/.exec(text) ?? [];
  const time = unit
    ? Date.now() - Number(amount) * HOURS[unit as "h"] * 3_600_000
    : /^\d{4}-\d\d-\d\d/.test(text) && Date.parse(text);
  if (!time) throw notA(text, "a time", "a date such as 2026-03-04, or an age such as 12h, 3d or 2w");
  return new Date(time).toISOString().replace(/\.\d+/, "");
}

async function loadInbox(
  { api, scope, leftOut }: Context,
  patterns: readonly string[],
  since: string | undefined,
) {
  // One request a place: whether a space between two means AND or OR differs between GitHub's versions.
  const places = [...new Set(patterns.map(qualifierFor))];
  const isLimited =
    places.length > 0 && places.length <= MOST_PLACES && !places.some((place) => place.includes("*"));
  const countsAreInScope = patterns.length === 0 || (isLimited && patterns.every(isExact));
  const answers = await Promise.all(
    (isLimited ? places : [""]).map(async (place) => {
      const filters = words(
        "is:open archived:false",
        place,
        since && `updated:>=${since}`,
        "sort:updated-desc",
      );
      const queries = Object.entries(SEARCHES).map(([name, [search]]) => [name, `${search} ${filters}`]);
      const answer = await api.graphql("inbox", Object.fromEntries(queries));
      for (const [name, [search, noun]] of Object.entries(SEARCHES)) {
        const { issueCount, nodes } = answer[name as Search];
        const others = issueCount - (nodes?.length ?? 0);
        const what = words(
          countsAreInScope ? count(others, `older ${noun}`) : `any older ${noun}`,
          place && `in ${place}`,
        );
        if (others > 0)
          leftOut(what, "too many to read", `Give repo, or use gh_search with is:open ${search}`);
      }
      return answer;
    }),
  );
  const seen = new Set<string>();
  const items = SECTIONS.flatMap(([heading, from, holds]) =>
    answers
      .flatMap((answer) => from.flatMap((search) => nodesOf(answer[search])))
      .filter((item) => scope.includes(item.repository.nameWithOwner) && (holds?.(item) ?? true))
      // Whoever has waited longest for a review comes first. Elsewhere the latest news does.
      .sort(
        (a, b) => (Date.parse(b.updatedAt) - Date.parse(a.updatedAt)) * (from.includes("reviews") ? -1 : 1),
      )
      .flatMap((item) => {
        const name = `${item.repository.nameWithOwner}#${item.number}`;
        if (seen.has(name)) return [];
        seen.add(name);
        return {
          name,
          heading,
          row: words(
            name,
            clip(oneLine(item.title), TITLE_WIDTH),
            from.includes("authored") ? `(${pullState(item)})` : who(item.author),
            day(item.updatedAt),
          ),
        };
      }),
  );
  return items.sort((a, b) => Number(a.heading === SHOWN_LAST) - Number(b.heading === SHOWN_LAST));
}

function pullState({ isDraft, statusCheckRollup, reviewDecision, mergeable }: InboxItem): string {
  return (
    [
      isDraft && "draft",
      statusCheckRollup && `checks ${statusCheckRollup.state}`,
      reviewDecision?.replace("_", " "),
      mergeable === "CONFLICTING" && "conflicts",
    ]
      .filter(Boolean)
      .join(", ")
      .toLowerCase() || "open"
  );
}
