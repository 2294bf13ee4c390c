// Everything that this server can ask of GitHub's REST API. The guard refuses the rest.
import { z } from "@ferrule/core";

export const BRANCH_PREFIX = "ferrule/";

/** Each read, with the fine-grained permission that it needs. */
export const READS = {
  "GET /meta": "Metadata",
  "GET /user": "Metadata",
  "GET /user/repos": "Metadata",
  "GET /search/code": "Contents",
  "GET /search/commits": "Contents",
  "GET /search/issues": "Issues",
  "GET /search/repositories": "Metadata",
  "GET /repos/{owner}/{repo}": "Metadata",
  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}": "Actions",
  "GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs": "Actions",
  "GET /repos/{owner}/{repo}/actions/runs": "Actions",
  "GET /repos/{owner}/{repo}/actions/runs/{run_id}": "Actions",
  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs": "Actions",
  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}": "Actions",
  "GET /repos/{owner}/{repo}/actions/runs/{run_id}/attempts/{attempt_number}/jobs": "Actions",
  "GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}/runs": "Actions",
  "GET /repos/{owner}/{repo}/branches": "Contents",
  "GET /repos/{owner}/{repo}/check-runs/{check_run_id}/annotations": "Checks",
  "GET /repos/{owner}/{repo}/code-scanning/alerts": "Code scanning alerts",
  "GET /repos/{owner}/{repo}/commits": "Contents",
  "GET /repos/{owner}/{repo}/commits/{ref}": "Contents",
  "GET /repos/{owner}/{repo}/commits/{ref}/check-runs": "Checks",
  "GET /repos/{owner}/{repo}/commits/{ref}/status": "Commit statuses",
  "GET /repos/{owner}/{repo}/compare/{basehead}": "Contents",
  "GET /repos/{owner}/{repo}/contents/{path}": "Contents",
  "GET /repos/{owner}/{repo}/dependabot/alerts": "Dependabot alerts",
  "GET /repos/{owner}/{repo}/git/blobs/{file_sha}": "Contents",
  "GET /repos/{owner}/{repo}/git/commits/{commit_sha}": "Contents",
  "GET /repos/{owner}/{repo}/git/ref/{ref}": "Contents",
  "GET /repos/{owner}/{repo}/git/trees/{tree_sha}": "Contents",
  "GET /repos/{owner}/{repo}/issues": "Issues",
  "GET /repos/{owner}/{repo}/issues/{issue_number}": "Issues",
  "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": "Issues or Pull requests",
  "GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by": "Issues",
  "GET /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocking": "Issues",
  "GET /repos/{owner}/{repo}/issues/{issue_number}/parent": "Issues",
  "GET /repos/{owner}/{repo}/issues/{issue_number}/sub_issues": "Issues",
  "GET /repos/{owner}/{repo}/issues/{issue_number}/timeline": "Issues",
  "GET /repos/{owner}/{repo}/issues/comments/{comment_id}": "Issues or Pull requests",
  "GET /repos/{owner}/{repo}/labels": "Issues",
  "GET /repos/{owner}/{repo}/milestones": "Issues",
  "GET /repos/{owner}/{repo}/pulls": "Pull requests",
  "GET /repos/{owner}/{repo}/pulls/comments/{comment_id}": "Pull requests",
  "GET /repos/{owner}/{repo}/pulls/{pull_number}": "Pull requests",
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments": "Pull requests",
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/files": "Pull requests",
  "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews": "Pull requests",
  "GET /repos/{owner}/{repo}/readme": "Contents",
  "GET /repos/{owner}/{repo}/releases": "Contents",
  "GET /repos/{owner}/{repo}/releases/tags/{tag}": "Contents",
  "GET /repos/{owner}/{repo}/releases/latest": "Contents",
  "GET /repos/{owner}/{repo}/rules/branches/{branch}": "Metadata",
  "GET /repos/{owner}/{repo}/secret-scanning/alerts": "Secret scanning alerts",
  "GET /repos/{owner}/{repo}/tags": "Metadata",
} as const;

const text = z.string();
const id = z.number();
const maybeText = text.optional();
const names = z.array(text);
const only = z.strictObject;

/** Each write, with its permission and the only body that it may carry. */
export const WRITES = {
  "POST /repos/{owner}/{repo}/issues": {
    needs: "Issues",
    body: only({
      title: text,
      body: text,
      labels: names,
      assignees: names,
      milestone: id,
      type: text,
      parent_issue_id: id,
    })
      .partial()
      .required({ title: true }),
  },
  "PATCH /repos/{owner}/{repo}/issues/{issue_number}": {
    needs: "Issues or Pull requests",
    body: only({
      title: text,
      body: text,
      state: text,
      state_reason: text,
      labels: names,
      assignees: names,
      milestone: id.nullable(),
      type: text.nullable(),
      duplicate_issue_id: id,
    }).partial(),
  },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/labels": {
    needs: "Issues or Pull requests",
    body: only({ labels: names }),
  },
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}": {
    needs: "Issues or Pull requests",
    body: only({}),
  },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/comments": {
    needs: "Issues or Pull requests",
    body: only({ body: text }),
  },
  "PATCH /repos/{owner}/{repo}/issues/comments/{comment_id}": {
    needs: "Issues or Pull requests",
    body: only({ body: text }),
  },
  "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}": {
    needs: "Pull requests",
    body: only({ body: text }),
  },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/sub_issues": {
    needs: "Issues",
    body: only({ sub_issue_id: id, replace_parent: z.boolean() }),
  },
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/sub_issue": {
    needs: "Issues",
    body: only({ sub_issue_id: id }),
  },
  "POST /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by": {
    needs: "Issues",
    body: only({ issue_id: id }),
  },
  "DELETE /repos/{owner}/{repo}/issues/{issue_number}/dependencies/blocked_by/{issue_id}": {
    needs: "Issues",
    body: only({}),
  },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers": {
    needs: "Pull requests",
    body: only({ reviewers: names, team_reviewers: names }),
  },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies": {
    needs: "Pull requests",
    body: only({ body: text }),
  },
  "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews": {
    needs: "Pull requests",
    body: only({
      event: z.enum(["COMMENT", "REQUEST_CHANGES"]),
      commit_id: text,
      body: text,
      comments: z.array(z.unknown()),
    }),
  },
  "POST /repos/{owner}/{repo}/pulls": {
    needs: "Pull requests",
    body: only({ draft: z.literal(true), title: text, body: maybeText, head: text, base: text }),
  },
  "POST /repos/{owner}/{repo}/forks": { needs: "Administration", body: only({}) },
  "POST /repos/{owner}/{repo}/git/blobs": {
    needs: "Contents",
    body: only({ content: text, encoding: text }),
  },
  // Without base_tree, every other file would be deleted.
  "POST /repos/{owner}/{repo}/git/trees": {
    needs: "Contents (and Workflows, for a workflow file)",
    body: only({ base_tree: text.min(1), tree: z.array(z.unknown()) }),
  },
  // A commit with two parents is a merge.
  "POST /repos/{owner}/{repo}/git/commits": {
    needs: "Contents",
    body: only({ message: text, tree: text, parents: z.tuple([text]) }),
  },
  "POST /repos/{owner}/{repo}/git/refs": {
    needs: "Contents",
    body: only({ ref: text.startsWith(`refs/heads/${BRANCH_PREFIX}`), sha: text }),
  },
  "PATCH /repos/{owner}/{repo}/git/refs/{ref}": {
    needs: "Contents",
    body: only({ sha: text, force: z.literal(false) }),
  },
} as const;

export type ReadRoute = keyof typeof READS;
export type WriteRoute = keyof typeof WRITES;

export function permissionFor(route: ReadRoute | WriteRoute): string {
  return route in WRITES
    ? `${WRITES[route as WriteRoute].needs}: write`
    : `${READS[route as ReadRoute]}: read`;
}
