import { z } from "@ferrule/core";
import { nameOf } from "../api/types.ts";
import { tool } from "../define.ts";
import { type Filters, LISTS, oneRelease } from "../lists.ts";
import { parseProject } from "../projects/project.ts";
import { listProjects, readBoard } from "../projects/read.ts";
import { invalid, Reference, Word } from "../references/names.ts";
import { searchGitHub } from "../search.ts";

const STATES = ["open", "closed", "all"];

/** The filters and states that each kind takes. */
const TAKES: Record<string, readonly string[]> = {
  issues: ["labels", "author", "assignee", ...STATES],
  prs: ["labels", "author", "assignee", "branch", "merged", ...STATES],
  runs: ["author", "branch", "failure", "success", "all"],
  alerts: ["open"],
  milestones: STATES,
  discussions: STATES,
  projects: STATES,
  "a board": ["fields"],
};

/** The part of a link that a kind reads, beside a ref. */
const LINK_PARTS: Record<string, ("release" | "workflow" | "query")[]> = {
  releases: ["release"],
  runs: ["workflow"],
  issues: ["query"],
  prs: ["query"],
};

function checkFilters(kind: string, { state, ...others }: Partial<Filters>): void {
  const takes = TAKES[kind] ?? [];
  const unusable = [state, ...Object.keys(others)].find((name) => name && !takes.includes(name));
  if (unusable)
    throw invalid(`${kind} cannot be filtered by ${unusable}`, `Use: ${takes.join(", ") || "no filter"}`);
}

export const list = tool({
  name: "list",
  effect: "read",
  description:
    "List items of owner/repo (default: the project's), newest first; open ones by default. alerts: Dependabot, code and secret scanning. releases of owner/repo@tag, or with limit 1: the notes. projects of owner/projects/5: that board, filtered by fields (Status=Todo).",
  input: {
    repo: Reference.optional(),
    kind: z.enum([
      "issues",
      "prs",
      "branches",
      "tags",
      "releases",
      "labels",
      "runs",
      "alerts",
      "milestones",
      "discussions",
      "projects",
    ]),
    state: z.enum(["open", "closed", "merged", "all", "failure", "success"]).optional(),
    labels: z.array(Word).max(50).optional(),
    author: Word.optional(),
    assignee: Word.optional(),
    branch: Word.optional(),
    fields: z.array(Word).max(50).optional(),
    limit: z.int().min(1).optional(),
  },
  target: ({ repo, kind }) => [repo ?? [], kind].flat(),
  async run(
    { repo: given, kind, limit = /^(?:labels|branches|projects)$/.test(kind) ? 100 : 30, ...chosen },
    context,
  ) {
    const { api, refs } = context;
    const board = kind === "projects" && given && parseProject(context, given);
    checkFilters(board ? "a board" : kind, chosen);
    if (board) return readBoard(context, board, chosen.fields ?? [], limit);
    if (kind === "projects" && given && /^[a-z][\w-]*$/i.test(given))
      return listProjects(api, given, { ...chosen, limit });

    const { repo, ref, release, workflow, query } = refs.target(given, "ref", ...(LINK_PARTS[kind] ?? []));
    if (query !== undefined) {
      if (Object.keys(chosen).length > 0)
        throw invalid("The link holds a search of its own", "Leave the filters out");
      return searchGitHub(context, kind as "issues", `repo:${nameOf(repo)} ${query}`, limit);
    }
    if ((ref ?? release) && kind === "releases") return refs.withRepoName(await oneRelease(api, repo, ref));
    if (ref) checkFilters(kind, { branch: ref });
    const login = async (name?: string) => (name === "@me" ? api.viewer() : name?.replace(/^@/, ""));
    const filters = {
      ...chosen,
      limit,
      workflow,
      branch: chosen.branch ?? ref,
      author: await login(chosen.author),
      assignee: await login(chosen.assignee),
    };
    return refs.withRepoName(LISTS[kind](api, repo, filters));
  },
});
