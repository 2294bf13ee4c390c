import { FerruleError, z } from "@ferrule/core";
import { nameOf } from "../api/types.ts";
import { tool } from "../define.ts";
import { LISTS, oneRelease } from "../lists.ts";
import { invalid, Reference, Word } from "../references/names.ts";
import { searchGitHub } from "../search.ts";

const filters = {
  state: z.enum(["open", "closed", "merged", "all", "failure", "success"]).optional(),
  labels: z.array(Word).max(50).optional(),
  author: Word.optional(),
  assignee: Word.optional(),
  branch: Word.optional(),
};

/** The filters that each kind takes, and the states. */
const TAKES: Record<string, readonly string[]> = {
  issues: ["labels", "author", "assignee", "open", "closed", "all"],
  prs: ["labels", "author", "assignee", "branch", "open", "closed", "merged", "all"],
  runs: ["author", "branch", "failure", "success", "all"],
  alerts: ["open"],
};

export const list = tool({
  name: "list",
  effect: "read",
  description:
    "List items of owner/repo, newest first; open ones by default. alerts: Dependabot, code and secret scanning. releases of owner/repo@tag, or with limit 1, shows the notes.",
  input: {
    repo: Reference.optional(),
    kind: z.enum(["issues", "prs", "branches", "tags", "releases", "labels", "runs", "alerts"]),
    ...filters,
    limit: z.int().min(1).optional(),
  },
  target: ({ repo, kind }) => [repo ?? [], kind].flat(),
  async run(
    { repo: given, kind, limit = /^(?:labels|branches)$/.test(kind) ? 100 : 30, ...chosen },
    context,
  ) {
    const { api, refs } = context;
    const uses =
      ({ releases: ["release"], runs: ["workflow"], issues: ["query"], prs: ["query"] } as const)[
        kind as "runs"
      ] ?? [];
    const { repo, ref, release, workflow, query } = refs.target(given, "ref", ...uses);
    const isFiltered = Object.keys(chosen).length > 0;
    if (query !== undefined && isFiltered)
      throw invalid("The link holds a search of its own", "Leave the filters out");
    if (query !== undefined)
      return searchGitHub(context, kind as "issues", `repo:${nameOf(repo)} ${query}`, limit);
    if ((ref ?? release) && kind === "releases" && !isFiltered)
      return refs.withRepoName(await oneRelease(api, repo, ref));
    if (ref) chosen.branch ??= ref;
    const takes = TAKES[kind] ?? [];
    const { state, ...others } = chosen;
    const unusable = [state, ...Object.keys(others)].find((name) => name && !takes.includes(name));
    if (unusable) {
      throw new FerruleError(
        "invalid",
        `${kind} cannot be filtered by ${unusable}`,
        `Use: ${takes.join(", ") || "no filter"}`,
      );
    }
    const login = async (name?: string) => (name === "@me" ? api.viewer() : name?.replace(/^@/, ""));
    const wanted = {
      ...chosen,
      limit,
      workflow,
      author: await login(chosen.author),
      assignee: await login(chosen.assignee),
    };
    return refs.withRepoName(LISTS[kind](api, repo, wanted));
  },
});
