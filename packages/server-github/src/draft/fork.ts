import { setTimeout as sleep } from "node:timers/promises";
import { FerruleError, unless } from "@ferrule/core";
import { type Repo, repoOf } from "../api/types.ts";
import type { Context } from "../define.ts";
import type { Repository } from "../policy/approval.ts";
import { headOf } from "./commit.ts";

const WAITS_MS = [0, 250, 500, 1000, 2000, 4000, 8000];

/** An app's token is shown no permissions, whatever it may do, and cannot fork. */
export const needsFork = ({ permissions }: Repository, viewer: string) =>
  permissions?.push === false && !viewer.endsWith("[bot]");

/** Gives the user's fork once it can take commits. GitHub answers with the existing one, or before a new one exists. */
export async function forkOf({ api, signal, progress }: Context, repo: Repo): Promise<Repo> {
  const { full_name, default_branch } = await api.write("POST /repos/{owner}/{repo}/forks", repo);
  const fork = repoOf(full_name);
  api.allowRelated(fork);
  api.allowWrites(fork);
  for (const wait of WAITS_MS) {
    await sleep(wait, undefined, { signal });
    if (await unless(headOf(api, fork, default_branch), "conflict")) return fork;
    progress(`Waiting for the fork ${full_name}`);
  }
  throw new FerruleError(
    "unavailable",
    `The fork ${full_name} is still being made`,
    "Repeat the call in a minute",
  );
}
