import { type Call, FerruleError, type Host } from "@ferrule/core";
import { readEnv } from "@ferrule/core/internal";
import { Account } from "./account.ts";
import type { Arguments, Method } from "./client.ts";
import { apiUrlOf, checkToken, WHERE_TO_GET } from "./credentials.ts";
import { isSlackError } from "./errors.ts";

export interface Rules {
  channel: readonly string[];
  write: readonly string[];
  allowPublic: boolean;
  uploadDir: readonly string[];
}

export interface Workspace {
  /** The user's first, since it sees what the person sees. */
  accounts: readonly [Account, ...Account[]];
  rules: Rules;
  /** True when one person's token serves a team, which must not see what is private to that person. */
  isSharedUser: boolean;
  /** The time zone when there is no user to take one from. */
  machineZone: string | undefined;
  host: Host;
  /** Where each upload folder led when it was first found. */
  uploadRoots: Map<string, string>;
}

type Settings = Rules & Record<"userToken" | "botToken" | "apiUrl" | "teamId", string | undefined>;

export function openWorkspace(settings: Settings, host: Host): Workspace {
  const { botToken, apiUrl, teamId, channel, write, allowPublic, uploadDir } = settings;
  const userToken = host.account?.token ?? settings.userToken;
  const isSharedUser = host.hasTeam && !host.account && !!userToken;
  if (isSharedUser && channel.length === 0) {
    const fix =
      "Name the conversations to share with --channel, or use only SLACK_BOT_TOKEN, or set up connected accounts";
    throw new FerruleError(
      "denied",
      "SLACK_USER_TOKEN is one person's, and this server has many callers",
      fix,
    );
  }
  const endpoint = { apiUrl: apiUrlOf(apiUrl), teamId, host };
  const [first, ...others] = (["user", "bot"] as const).flatMap((role) => {
    const token = role === "user" ? userToken : botToken;
    if (!token) return [];
    checkToken(role, token);
    return new Account(role, token, endpoint);
  });
  if (!first)
    throw new FerruleError("auth", "Neither SLACK_USER_TOKEN nor SLACK_BOT_TOKEN is set", WHERE_TO_GET);
  return {
    accounts: [first, ...others],
    rules: { channel, write, allowPublic, uploadDir },
    isSharedUser,
    machineZone: readEnv(host.env, "TZ"),
    host,
    uploadRoots: new Map(),
  };
}

const NO_ACCESS = [
  "missing_scope",
  "not_allowed_token_type",
  "not_in_channel",
  "channel_not_found",
  "file_not_found",
  "not_visible",
];

/** Reads with the first token that can. If none can, the first one's reason is given. */
export async function withAnyAccount<T>(
  { accounts }: Workspace,
  read: (account: Account) => Promise<T>,
  first = accounts[0],
): Promise<T> {
  try {
    return await read(first);
  } catch (error) {
    const other = accounts.find((account) => account !== first);
    if (!other || !isSlackError(error, ...NO_ACCESS)) throw error;
    return read(other).catch((second) => {
      throw isSlackError(second, ...NO_ACCESS) ? error : second;
    });
  }
}

/** Calls a read method with the first token that can. */
export function callAny<T>(
  context: Workspace & Pick<Call, "signal">,
  method: Method,
  args: Arguments,
  first?: Account,
) {
  return withAnyAccount(context, (account) => account.call<T>(method, args, context.signal), first);
}
