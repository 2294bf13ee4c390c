import { type Call, clip, exactName, FerruleError, type Reply, under } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import type { RepoScope } from "../api/scope.ts";
import { nameOf, type Repo, repoOf, same } from "../api/types.ts";
import { type Checkout, readCheckout } from "./checkout.ts";
import { invalid, notA } from "./names.ts";
import { parseTarget, type Target } from "./parse.ts";

type Part = Exclude<keyof Target, "repo">;

/** What each part of a reference is called, and the tool that reads it. */
const PARTS: Record<Part, [noun: string, tool: string]> = {
  number: ["issue or pull request", "gh_get_issue or gh_get_pr"],
  discussion: ["discussion", "gh_get_issue"],
  comment: ["comment", "gh_get_issue"],
  thread: ["review thread", "gh_get_pr"],
  ref: ["ref or range", "gh_get_diff"],
  upTo: ["commit", "gh_get_diff"],
  blob: ["file", "gh_read_files"],
  run: ["run", "gh_get_ci"],
  attempt: ["attempt", "gh_get_ci"],
  job: ["job", "gh_get_ci"],
  workflow: ["workflow", "gh_get_ci"],
  release: ["release", "gh_list"],
  query: ["search", "gh_list"],
};

/** Turns one call's references into targets, and fills in the project's repository and branch. */
export class References {
  readonly #api: Api;
  readonly #scope: RepoScope;
  readonly #call: Pick<Call, "addTarget" | "leftOut" | "projectDirs">;
  readonly #workingDir: string | undefined;
  #inferred: Repo | undefined;

  /** `workingDir` stands in for the project when the client names none. */
  constructor(
    api: Api,
    scope: RepoScope,
    call: Pick<Call, "addTarget" | "leftOut" | "projectDirs">,
    workingDir?: string,
  ) {
    this.#api = api;
    this.#scope = scope;
    this.#call = call;
    this.#workingDir = workingDir;
  }

  /** `uses` are the parts that the caller acts on. The reply names any other part as left out. */
  target(given: string | undefined, ...uses: Part[]): Target {
    const text = given?.trim() ?? "";
    const relative = /^(?:#?(\d+(?::[rc]\d+)?)|(@.+)|)$/s.exec(text);
    const full = relative ? nameOf(this.#defaultRepo()) + (relative[1] ? `#${relative[1]}` : text) : text;
    const parsed = parseTarget(full, this.#api.host);
    if (!parsed)
      throw notA(
        text,
        "a reference that this server reads",
        "owner/repo, owner/repo#12, owner/repo@ref or a link to one",
      );
    const { target, unread } = parsed;
    this.#scope.check(nameOf(target.repo));
    for (const part of unread) {
      this.#call.leftOut(`the link's ${clip(part, 40)}`, "not understood", "Use the tool's own arguments");
    }
    for (const [part, [noun, tool]] of Object.entries(PARTS)) {
      if (!(part in target) || uses.includes(part as Part)) continue;
      if (part === "blob")
        throw invalid(`${clip(text, 100)} is a file`, "Give it in the paths of gh_read_files");
      this.#call.leftOut(
        `the ${noun} that the reference names`,
        "not used by this call",
        `Give it to ${tool}`,
      );
      delete target[part as Part];
    }
    return target;
  }

  numbered(given: string, ...uses: Part[]): Target & { number: number } {
    const { number, ...target } = this.target(given, "number", ...uses);
    if (!number) throw notA(given, "an issue or pull request", "owner/repo#12 or its link");
    return { ...target, number };
  }

  /** The pull request that is given, or else that of the project's branch. */
  async pull(given: string | undefined, ...uses: Part[]): Promise<Target & { number: number }> {
    if (given) return this.numbered(given, ...uses);
    const { repo, number, ref } = await this.current();
    if (number) return { repo, number };
    if (!ref)
      throw invalid(`No branch of ${nameOf(repo)} is checked out here`, "Name the pull request, such as #12");
    const what = `${nameOf(repo)} has no pull request from the branch ${exactName(ref)}`;
    throw new FerruleError("not_found", what, "Name one as owner/repo#12, or open one with gh_draft_pr");
  }

  /** The pull request of the project's branch, else that branch, else the repository alone. */
  async current(): Promise<Target> {
    const { repo, head, number } = this.#checkout() ?? {};
    if (repo && number) return this.target(`${nameOf(repo)}#${number}`, "number");
    if (!repo || !head) return { repo: this.#defaultRepo() };
    const found = await this.#pullFrom(repo, head);
    if (found) return found;
    // A clone of a fork often has no remote for the repository that its pull requests go to.
    const { parent } = await this.#api.repository(repo);
    const inParent =
      parent &&
      this.#scope.includes(parent.full_name) &&
      (await this.#pullFrom(repoOf(parent.full_name), head));
    return inParent || { repo, ref: head.branch };
  }

  /** Puts the repository's name above a reply, if the caller did not give it. */
  withRepoName(reply: Reply): Reply {
    return this.#inferred ? under(`${nameOf(this.#inferred)}:`, reply) : reply;
  }

  async #pullFrom(repo: Repo, { owner, branch }: NonNullable<Checkout["head"]>): Promise<Target | undefined> {
    const params = { ...repo, head: `${owner}:${branch}`, state: "all" } as const;
    const pulls = (await this.#api.get("GET /repos/{owner}/{repo}/pulls", params)).filter(
      // The default branch lives on after a pull request from it is closed.
      ({ head, state }) => head.ref === branch && (state === "open" || head.repo?.default_branch !== branch),
    );
    const open = pulls.filter(({ state }) => state === "open");
    if (open.length > 1) {
      const names = open.map(({ number }) => `${nameOf(repo)}#${number}`).join(", ");
      throw invalid(`The branch ${exactName(branch)} has several open pull requests`, `Name one of ${names}`);
    }
    const pull = open[0] ?? pulls[0];
    if (pull) this.#call.addTarget(`${nameOf(repo)}#${pull.number}`);
    return pull && { repo, number: pull.number };
  }

  #defaultRepo(): Repo {
    const [only, ...others] = this.#scope.patterns;
    this.#inferred ??=
      only && !only.includes("*") && others.length === 0 ? repoOf(only) : this.#checkout()?.repo;
    if (!this.#inferred) {
      const what = `No repository is given, and the project has no allowed remote on ${this.#api.host.web}`;
      throw invalid(what, "Name it as owner/repo");
    }
    this.#call.addTarget(nameOf(this.#inferred));
    return this.#inferred;
  }

  #checkout(): Checkout | undefined {
    const named = this.#call.projectDirs();
    const folders = named.length === 0 && this.#workingDir ? [this.#workingDir] : named;
    const isAllowed = (repo: Repo) => this.#scope.includes(nameOf(repo));
    const [first, ...others] = folders.flatMap(
      (folder) => readCheckout(folder, this.#api.host, isAllowed) ?? [],
    );
    const other = first && others.find(({ repo }) => !same(nameOf(repo), nameOf(first.repo)));
    if (other)
      throw invalid(`The project holds both ${nameOf(first.repo)} and ${nameOf(other.repo)}`, "Name one");
    // Two clones of one repository may be on different branches.
    return first && others.some((each) => JSON.stringify(each) !== JSON.stringify(first))
      ? { repo: first.repo }
      : first;
  }
}
