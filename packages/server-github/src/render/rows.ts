// One line an item, for lists and searches.
import { clip, count, exactName, oneLine } from "@ferrule/core";
import type { Schema } from "../api/types.ts";
import { day, type Label, labelList, type Person, people, short, who, words } from "./common.ts";

export interface Stateful {
  state: string;
  state_reason?: string | null;
  draft?: boolean;
  merged_at?: string | null;
  pull_request?: { merged_at?: string | null };
}

export function stateOf({ state, state_reason, draft, merged_at, pull_request }: Stateful): string {
  if (merged_at ?? pull_request?.merged_at) return "merged";
  if (state === "open") return draft ? "draft" : state;
  return state_reason && state_reason !== "completed" ? `${state} (${state_reason})` : state;
}

export const stateOfNode = ({ state, isDraft }: { state: string; isDraft?: boolean }) =>
  stateOf({ state: state.toLowerCase(), draft: isDraft });

export interface IssueLike extends Stateful {
  number: number;
  title: string;
  user: Person;
  labels: readonly Label[];
  assignees?: readonly Person[] | null;
  comments?: number;
}

export function issueRow(issue: IssueLike): string {
  return words(
    `#${issue.number}`,
    stateOf(issue),
    oneLine(issue.title),
    labelList(issue.labels),
    who(issue.user),
    people("assigned", issue.assignees),
    issue.comments && `(${count(issue.comments, "comment")})`,
  );
}

export interface CommitLike {
  sha: string;
  author: Person;
  commit: { message: string; author?: { name?: string; date?: string } | null };
}

/** Gives a commit's subject. For a merge, it gives the pull request's title and number. */
export function subjectOf(message: string): string {
  const [first = "", ...others] = message.split("\n", 4).filter((line) => line.trim());
  const merged = /^Merge pull request (#\d+) from (\S+)/.exec(first);
  return oneLine(merged ? `${clip(others[0] ?? merged[2] ?? "", 300)} (${merged[1]})` : clip(first, 300));
}

export const authorOf = ({ author, commit }: CommitLike) =>
  author?.login ? who(author) : `(${oneLine(commit.author?.name ?? "no author")})`;

export const commitRow = (commit: CommitLike) =>
  words(
    short(commit.sha),
    subjectOf(commit.commit.message),
    commit.commit.message.startsWith("Merge pull request #") && "merged by",
    authorOf(commit),
  );

export function repoRow(repo: Schema<"repo-search-result-item">): string {
  return words(
    repo.full_name,
    repo.private && "private",
    repo.archived && "archived",
    count(repo.stargazers_count, "star"),
    oneLine(repo.language ?? ""),
    `pushed ${day(repo.pushed_at)}`,
    repo.description && `- ${clip(oneLine(repo.description), 200)}`,
  );
}

export function releaseRow(release: Schema<"release">): string {
  return words(
    exactName(release.tag_name),
    day(release.published_at ?? release.created_at),
    release.draft ? "draft" : release.prerelease && "prerelease",
    release.name !== release.tag_name && oneLine(release.name ?? ""),
  );
}

export function runRow(run: Schema<"workflow-run">, repo: string): string {
  return words(
    `${repo}/run/${run.id}`,
    run.conclusion ?? run.status,
    oneLine(run.name ?? ""),
    `(${run.event})`,
    `${exactName(run.head_branch ?? "")}@${short(run.head_sha)}`,
    day(run.created_at),
    run.display_title !== run.name && clip(oneLine(run.display_title ?? ""), 80),
  );
}

export function dependabotRow(alert: Schema<"dependabot-alert">): string {
  const { dependency, security_advisory: advisory, security_vulnerability: vulnerability } = alert;
  const fixedIn = vulnerability.first_patched_version?.identifier;
  return oneLine(
    words(
      `${alert.number} ${advisory.severity}`,
      (dependency.package ?? vulnerability.package).name,
      vulnerability.vulnerable_version_range,
      dependency.manifest_path && `in ${dependency.manifest_path},`,
      fixedIn ? `fixed in ${fixedIn}:` : "no fix yet:",
      advisory.summary,
      advisory.cve_id ?? advisory.ghsa_id,
    ),
  );
}

export function codeAlertRow({
  number,
  rule,
  most_recent_instance,
}: Schema<"code-scanning-alert-items">): string {
  const { location, message } = most_recent_instance;
  const place = location?.path && [location.path, location.start_line].filter(Boolean).join(":");
  const severity = rule.security_severity_level ?? rule.severity;
  return oneLine(
    words(`${number}`, severity, rule.id, place, clip(message?.text ?? rule.description ?? "", 300)),
  );
}

/** Never shows the secret itself, even from a server that ignores hide_secret. */
export function secretAlertRow(alert: Schema<"secret-scanning-alert">): string {
  const found = alert.first_location_detected;
  return oneLine(
    words(
      alert.number && `${alert.number}`,
      alert.secret_type_display_name ?? alert.secret_type,
      found && "path" in found && `${found.path}:${found.start_line}`,
      alert.validity && `validity ${alert.validity}`,
      day(alert.created_at),
    ),
  );
}
