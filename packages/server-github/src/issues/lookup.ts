import { all } from "../api/pages.ts";
import { nameOf, type Repo } from "../api/types.ts";
import type { Context } from "../define.ts";
import { invalid } from "../references/names.ts";
import { findByName } from "../render/near.ts";
import { locateIssue } from "./read.ts";

export type Located = Awaited<ReturnType<Lookup["issue"]>>;

/** Finds what a write names, and asks GitHub for each thing once. */
export class Lookup {
  readonly #context: Context;
  readonly #loaded = new Map<string, Promise<unknown>>();

  constructor(context: Context) {
    this.#context = context;
  }

  repository(repo: Repo) {
    return this.#once(repo, "", () => this.#context.api.repository(repo));
  }

  /** An issue and its repository. A bare number is in `near`, if that is given. */
  async issue(given: string, near?: Repo) {
    const full = near && /^#?\d+$/.test(given) ? `${nameOf(near)}#${given.replace("#", "")}` : given;
    const { repo, number, comment, thread } = this.#context.refs.numbered(full, "comment", "thread");
    if (comment ?? thread)
      throw invalid(`${given} is a comment`, "To edit it, give it alone with body; otherwise name its issue");
    if (given.includes("#pullrequestreview-"))
      throw invalid(
        `${given} is a review, which cannot be changed here`,
        "Name its pull request, or add a comment",
      );
    const locating = this.#once(repo, `#${number}`, () => locateIssue(this.#context, repo, number));
    const [located] = await Promise.all([locating, this.repository(repo)]);
    return { ...located, repository: await this.repository(located.at) };
  }

  /** Gives labels as the repository spells them. GitHub would create one that is mistyped. */
  async labels(repo: Repo, names: readonly string[] | undefined) {
    if (!names?.length) return undefined;
    const labels = await this.#once(repo, "labels", () =>
      all(this.#context.api, "GET /repos/{owner}/{repo}/labels", repo, "label"),
    );
    return names.map(
      (name) => findByName(labels, (label) => label.name, name, `${nameOf(repo)} has no label`).name,
    );
  }

  /** Gives the number of the milestone with this title. An empty title gives null, which clears it. */
  async milestone(repo: Repo, title: string | undefined) {
    if (!title) return title === "" ? null : undefined;
    const milestones = await this.#once(repo, "milestones", () =>
      all(this.#context.api, "GET /repos/{owner}/{repo}/milestones", { ...repo, state: "all" }, "milestone"),
    );
    return findByName(milestones, (each) => each.title, title, `${nameOf(repo)} has no milestone`).number;
  }

  #once<T>(repo: Repo, what: string, load: () => Promise<T>): Promise<T> {
    const key = `${nameOf(repo).toLowerCase()} ${what}`;
    if (!this.#loaded.has(key)) this.#loaded.set(key, load());
    return this.#loaded.get(key) as Promise<T>;
  }
}
