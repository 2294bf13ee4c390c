import { z } from "@ferrule/core";
import { completeNumber, completePath, completeRepo, repoIn } from "./completion.ts";
import { resource } from "./define.ts";
import { readFile, readPath } from "./files/read.ts";
import { readIssue } from "./issues/read.ts";
import { openItems, projectRepository } from "./listing.ts";
import { readPull } from "./pulls/read.ts";
import { checkPath } from "./references/names.ts";

const variables = { number: z.coerce.number().int().min(1) };

export const fileResource = resource({
  name: "github_file",
  uri: "github://repo/{owner}/{name}/file/{+path}",
  description: "A file or folder of a repository's default branch.",
  read: (given, context) =>
    readPath(context.api, { repo: repoIn(context, given), path: checkPath(given.path) }),
  complete: { ...completeRepo, path: completePath },
});

export const readmeResource = resource({
  name: "github_readme",
  uri: "github://repo/{owner}/{name}/readme",
  description: "A repository's README.",
  async read(given, context) {
    const repo = repoIn(context, given);
    return readFile(context.api, { repo }, await context.api.get("GET /repos/{owner}/{repo}/readme", repo));
  },
  list: (context) =>
    [...new Set([...context.scope.named, ...projectRepository(context)])].map((name) => ({
      uri: `github://repo/${name}/readme`,
      name: `${name} README`,
    })),
  complete: completeRepo,
});

export const pullResource = resource({
  name: "github_pr",
  uri: "github://repo/{owner}/{name}/pr/{number}",
  description: "A pull request with its checks, reviews, threads, conversation and changed files.",
  mimeType: "text/plain",
  variables,
  read: ({ number, ...given }, context) => readPull(context.api, repoIn(context, given), number),
  list: (context) => openItems(context, "pulls", (repo, number) => `github://repo/${repo}/pr/${number}`),
  complete: { ...completeRepo, number: completeNumber("pulls") },
});

export const issueResource = resource({
  name: "github_issue",
  uri: "github://issue/{owner}/{name}/{number}",
  description: "An issue with its comments and linked pull requests.",
  mimeType: "text/plain",
  variables,
  read: ({ number, ...given }, context) => readIssue(context, repoIn(context, given), number),
  list: (context) => openItems(context, "issues", (repo, number) => `github://issue/${repo}/${number}`),
  complete: { ...completeRepo, number: completeNumber("issues") },
});
