import { z } from "@ferrule/core";
import { isSince } from "../api/types.ts";
import { tool } from "../define.ts";
import { DROPPED_BECAUSE, dropped, logins } from "../issues/applied.ts";
import { existingLabels } from "../issues/lookup.ts";
import { approveWrite, writerAndRepository } from "../policy/approval.ts";
import { Body, outgoing, refuseAgents, refuseCommands, Title } from "../policy/outgoing.ts";
import { Reference, Word } from "../references/names.ts";
import { rows } from "../render/common.ts";

export const createIssue = tool({
  name: "create_issue",
  effect: "add",
  description: "Open an issue.",
  input: {
    repo: Reference.optional(),
    title: Title,
    body: Body.optional(),
    labels: z.array(Word).max(100).optional(),
    assignees: z.array(Word).max(10).optional(),
  },
  target: ({ repo }) => repo,
  async run({ repo, title, ...args }, context) {
    const { api, refs } = context;
    refuseAgents(args.assignees, args.labels);
    refuseCommands(title);
    const body = args.body && outgoing(args.body, api.host);
    const { viewer, repository } = await writerAndRepository(context, refs.target(repo).repo);
    const { at, full_name } = repository;
    const labels = await existingLabels(api, at, args.labels);
    const assignees = logins(args.assignees, viewer);
    const content = rows(
      title,
      labels?.length && `labels: ${labels.join(", ")}`,
      assignees?.length && `assignees: ${assignees.join(", ")}`,
      body && `\n${body}`,
    );
    approveWrite(context, [repository], `Open an issue in ${full_name}`, content);

    const issue = await api.write(
      "POST /repos/{owner}/{repo}/issues",
      { ...at, title, body, labels, assignees },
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
    const ignored = dropped(issue, labels, assignees?.length ? assignees : undefined);
    return rows(
      `Opened ${full_name}#${issue.number} ${issue.html_url}`,
      ignored.length > 0 && `GitHub ignored ${ignored.join(", ")}. ${DROPPED_BECAUSE}.`,
    );
  },
});
