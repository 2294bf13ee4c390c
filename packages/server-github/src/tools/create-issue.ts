import { z } from "@ferrule/core";
import { isSince } from "../api/types.ts";
import { tool } from "../define.ts";
import { DROPPED_BECAUSE, dropped, logins } from "../issues/applied.ts";
import { Lookup } from "../issues/lookup.ts";
import { approveWrite, writerAndRepository } from "../policy/approval.ts";
import { Body, outgoing, refuseAgents, refuseCommands, Title } from "../policy/outgoing.ts";
import { Reference, Word } from "../references/names.ts";
import { rows } from "../render/common.ts";

export const createIssue = tool({
  name: "create_issue",
  effect: "add",
  alwaysAsks: ({ write }) => write.length === 0,
  description: "Open an issue.",
  input: {
    repo: Reference.optional(),
    title: Title,
    body: Body.optional(),
    labels: z.array(Word).max(100).optional(),
    assignees: z.array(Word).max(10).optional(),
    milestone: Word.optional(),
    type: Word.optional(),
    parent: Reference.optional(),
  },
  target: ({ repo }) => repo,
  async run({ repo, title, type, ...args }, context) {
    const { api, refs } = context;
    refuseAgents(args.assignees, args.labels);
    refuseCommands(title);
    const body = args.body && outgoing(args.body, api.host);
    const lookup = new Lookup(context);
    const asked = refs.target(repo).repo;
    const [{ viewer, repository }, labels, milestone, parent] = await Promise.all([
      writerAndRepository(context, asked),
      lookup.labels(asked, args.labels),
      lookup.milestone(asked, args.milestone),
      args.parent ? lookup.issue(args.parent, asked) : undefined,
    ]);
    const { at, full_name } = repository;
    const assignees = logins(args.assignees, viewer);
    const content = rows(
      title,
      labels?.length && `labels: ${labels.join(", ")}`,
      assignees?.length && `assignees: ${assignees.join(", ")}`,
      args.milestone && `milestone: ${args.milestone}`,
      type && `type: ${type}`,
      parent && `parent: ${parent.name}`,
      body && `\n${body}`,
    );
    approveWrite(
      context,
      parent ? [repository, parent.repository] : [repository],
      `Open an issue in ${full_name}`,
      content,
    );

    const issue = await api.write(
      "POST /repos/{owner}/{repo}/issues",
      {
        ...at,
        title,
        body,
        labels,
        assignees,
        milestone,
        type,
        ...(parent && { parent_issue_id: Number(parent.issue.id) }),
      },
      async (since) => {
        const recent = await api.get("GET /repos/{owner}/{repo}/issues", {
          ...at,
          creator: viewer,
          state: "all",
        });
        return recent.find(
          (each) => each.title === title && isSince(each.created_at, since) && !each.pull_request,
        );
      },
    );
    const ignored = dropped(issue, {
      labels,
      assignees: assignees?.length ? assignees : undefined,
      milestone,
      type,
    });
    if (parent && !issue.parent_issue_url) ignored.push("the parent");
    return rows(
      `Opened ${full_name}#${issue.number} ${issue.html_url}`,
      ignored.length > 0 && `GitHub ignored ${ignored.join(", ")}. ${DROPPED_BECAUSE}.`,
    );
  },
});
