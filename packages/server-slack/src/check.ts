import { count, FerruleError, oneLine } from "@ferrule/core";
import readWrite from "../manifests/read-write.json" with { type: "json" };
import type { Context } from "./api/workspace.ts";
import { myChannels } from "./finding/find.ts";

/** Says who each token is, and which of the manifest's scopes it lacks. */
export async function check(context: Context): Promise<string> {
  const teams = new Set<string>();
  const tokens = context.accounts.map(async (account) => {
    const { user, team, team_id, enterprise_id, scopes } = await account.identity();
    teams.add(enterprise_id ?? team_id);
    const lacking = readWrite.oauth_config.scopes[account.role].filter(
      (scope) => scopes?.includes(scope) === false,
    );
    const note = lacking.length > 0 ? ` (without ${lacking.join(", ")})` : "";
    return `${account.role} @${oneLine(user)} in ${oneLine(team)}${note}`;
  });
  const described = await Promise.all(tokens);
  if (teams.size > 1) {
    throw new FerruleError("auth", "The two tokens are for different workspaces", "Take both from one app");
  }
  return `${described.join("; ")}; ${count((await myChannels(context)).channels.length, "channel")}`;
}
