import { count, exactName, FerruleError, z } from "@ferrule/core";
import type { Api } from "../api/client.ts";
import { all } from "../api/pages.ts";
import { isSince, type Repo, same } from "../api/types.ts";
import { tool } from "../define.ts";
import { approveWrite, writerAndRepository } from "../policy/approval.ts";
import { outgoing, Text } from "../policy/outgoing.ts";
import { type ChangedFile, compare, headOfFiles, hunksOf, pullFiles } from "../pulls/patch.ts";
import { checkPath, Reference } from "../references/names.ts";
import { rows, short } from "../render/common.ts";

const LineComment = z.strictObject({
  path: z.string().max(2000),
  line: z.int(),
  start_line: z.int().optional(),
  side: z.enum(["LEFT", "RIGHT"]).optional(),
  body: Text,
});

export const reviewPr = tool({
  name: "review_pr",
  effect: "add",
  alwaysAsks: ({ write }) => write.length === 0,
  description:
    "Post a whole review; it cannot approve. commit: the one you read. line counts in the new file (side LEFT: the old) and must be in the diff.",
  input: {
    pr: Reference.optional(),
    commit: z
      .string()
      .refine((text) => /^[\da-f]{7,64}$/i.test(text), "is not a commit id")
      .optional(),
    body: Text,
    request_changes: z.boolean().optional(),
    comments: z.array(LineComment).max(200).optional(),
  },
  target: ({ pr }) => pr,
  async run({ pr, request_changes, comments: given = [], ...args }, context) {
    const { api, refs } = context;
    const { repo, number: pull_number, ref, upTo } = await refs.pull(pr, "ref", "upTo");
    // A link to some of the commits names the one that was read.
    const commit = args.commit ?? upTo ?? /[\da-f]{7,}$/.exec(ref ?? "")?.[0];
    const body = outgoing(args.body, api.host);
    const comments = given.map(({ path, line, start_line = line, side = "RIGHT", body }) => ({
      path: checkPath(path),
      line,
      side,
      ...(start_line !== line && { start_line, start_side: side }),
      body: outgoing(body, api.host),
    }));
    const [{ viewer, repository }, pull, latestFiles] = await Promise.all([
      writerAndRepository(context, repo),
      api.get("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...repo, pull_number }),
      comments.length > 0 ? pullFiles(api, repo, pull_number) : [],
    ]);
    const head = pull.head.sha;
    const name = `${repository.full_name}#${pull_number}`;
    const read = api.commitRead(repo, pull_number);
    if (!commit && read && !head.startsWith(read)) {
      const what = `${name} was read at ${short(read)} and is now at ${short(head)}, so nothing was sent`;
      throw new FerruleError("conflict", what, "Give the one that you reviewed as commit");
    }
    const isLatest = !commit || head.startsWith(commit.toLowerCase());
    const listedAt = headOfFiles(latestFiles) ?? head;
    const { commit_id, files } =
      isLatest && listedAt === head
        ? { commit_id: head, files: latestFiles }
        : await asOf(api, repo, pull.base.sha, commit ?? head);
    const problems = comments.flatMap((comment) => misplaced(comment, files) ?? []);
    if (problems.length > 0) {
      const what = `${count(problems.length, "comment")} would be outside the diff, so nothing was sent`;
      throw new FerruleError("invalid", what, "Move each to a line in it, or into body", {
        details: problems.join("\n"),
      });
    }
    if (request_changes && same(pull.user?.login, viewer)) {
      throw new FerruleError(
        "invalid",
        "GitHub lets nobody request changes on their own pull request",
        "Leave request_changes out",
      );
    }
    approveWrite(
      context,
      [repository],
      `${request_changes ? "Request changes on" : "Review"} ${name} at ${short(commit_id)}`,
      [body, ...comments.map((comment) => `${placeOf(comment)}\n${comment.body}`)].join("\n\n"),
    );

    const target = { ...repository.at, pull_number };
    const event = request_changes ? "REQUEST_CHANGES" : "COMMENT";
    const review = await api.write(
      "POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews",
      { ...target, commit_id, event, body, comments },
      async (since) =>
        (await all(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", target, "review")).findLast(
          (each) =>
            same(each.user?.login, viewer) &&
            each.body?.trim() === body.trim() &&
            isSince(each.submitted_at, since),
        ),
    );
    return rows(
      `${request_changes ? "Requested changes on" : "Reviewed"} ${name} at ${short(commit_id)} with ${count(comments.length, "line comment")} ${review.html_url}`,
      !isLatest &&
        `The pull request has since moved to ${short(head)}; gh_get_diff with since_review shows what changed.`,
    );
  },
});

/** Loads a pull request's files as they were at an earlier commit, with that commit's full id. */
async function asOf(api: Api, repo: Repo, base: string, commit: string) {
  const [{ sha }, { files }] = await Promise.all([
    api.get("GET /repos/{owner}/{repo}/commits/{ref}", { ...repo, ref: commit, per_page: 1 }),
    compare(api, repo, `${base}...${commit}`),
  ]);
  return { commit_id: sha, files };
}

type Placed = { path: string; line: number; start_line?: number; side: "LEFT" | "RIGHT" };

const placeOf = ({ path, start_line, line, side }: Placed) =>
  `${exactName(path)}:${start_line === undefined ? "" : `${start_line}-`}${line}${side === "LEFT" ? " (old side)" : ""}`;

/** One misplaced comment would fail the whole review, with an error that does not say which. */
function misplaced(comment: Placed, files: readonly ChangedFile[]): string | undefined {
  const { path, line, start_line = line, side } = comment;
  const file = files.find(({ filename }) => filename === path);
  if (!file) return `${placeOf(comment)}: the pull request does not change this file`;
  if (!file.patch) return `${placeOf(comment)}: GitHub shows no lines of this file`;
  if (start_line > line) return `${placeOf(comment)}: start_line is after line`;
  const spans = hunksOf(file.patch)
    .map((hunk) => hunk[side])
    .filter(([first, last]) => first <= last);
  if (spans.some(([first, last]) => first <= start_line && line <= last)) return undefined;
  if (spans.length === 0) return `${placeOf(comment)}: the file has lines only on the other side`;
  const nearest = spans.toSorted(([a], [b]) => Math.abs(a - line) - Math.abs(b - line)).slice(0, 5);
  return `${placeOf(comment)}: stay within one of ${nearest.map((span) => span.join("-")).join(", ")}`;
}
