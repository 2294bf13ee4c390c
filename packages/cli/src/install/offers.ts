import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import type { Mount } from "@ferrule/core/internal";
import { type Ask, confirm } from "../terminal.ts";

export interface Grants {
  write?: string[] | undefined;
  allowPublic?: boolean | undefined;
}

/** `owner/name`, if the project's origin is on the GitHub that the server talks to. */
export function ownRepository(
  project: string,
  { apiUrl, host: enterprise }: Mount["settings"],
): string | undefined {
  // Windows looks for a program in the working folder first, and a cloned repository could hold a git.exe.
  const options = { cwd: dirname(process.execPath), encoding: "utf8" } as const;
  const { stdout } = spawnSync("git", ["-C", project, "remote", "get-url", "origin"], options);
  const [, host, repository] =
    /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+(?=\/))?[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(
      stdout?.trim() ?? "",
    ) ?? [];
  const configured = String(apiUrl ?? enterprise ?? "github.com");
  const expected = configured.replace(/^(?:\w+:\/\/)?(?:api\.)?|[:/].*/g, "");
  return host?.toLowerCase() === expected.toLowerCase() ? repository : undefined;
}

/** Offers to stop the server asking about each write to the project's own repository. The usual answer is no. */
export async function offerGrants(ask: Ask, repository: string): Promise<Grants> {
  const write = `Ferrule asks before each issue, comment, review or draft, on top of your client's own prompt.
Let it write to ${repository} without asking (--write)?`;
  if (!(await confirm(ask, write))) return {};
  const allowPublic = `If ${repository} is public, Ferrule still asks: anyone can read what is written there, and a
stranger's issue or comment can trick the model into posting your private code or messages.
Write there without asking even so (--allow-public)?`;
  return { write: [repository], allowPublic: await confirm(ask, allowPublic) };
}
