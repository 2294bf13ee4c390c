import { FerruleError } from "@ferrule/core";
import type { Account } from "../api/account.ts";
import { isRefusal } from "../api/errors.ts";
import type { Listed } from "../api/listing.ts";
import { type Workspace, withAnyAccount } from "../api/workspace.ts";
import type { Conversation } from "./conversation.ts";
import { fold, nearest } from "./match.ts";
import { isConfined, isVisible, onlyVisible, outside } from "./policy.ts";

export const keysOfChannel = ({ name }: Conversation) => [fold(name)];

function merge(lists: readonly Listed<Conversation>[]): Listed<Conversation> {
  const byId = new Map<string, Conversation>();
  for (const { items } of lists) for (const item of items) if (!byId.has(item.id)) byId.set(item.id, item);
  // A token that is only there for search has nothing to add, and that is no gap.
  const usable = lists.filter(({ gap }) => !isRefusal(gap, "missing_scope"));
  return { items: [...byId.values()], gap: (usable.length > 0 ? usable : lists).find(({ gap }) => gap)?.gap };
}

export async function ownConversations({ accounts }: Workspace, missedAt?: number) {
  return merge(await Promise.all(accounts.map(({ own }) => own.get(missedAt))));
}

/** Our own conversations, then every other public channel. */
export async function allConversations(workspace: Workspace, missedAt?: number) {
  const [first, second] = workspace.accounts;
  const others = first.publicChannels
    .get(missedAt)
    .then((listed) =>
      second && isRefusal(listed.gap, "missing_scope") ? second.publicChannels.get(missedAt) : listed,
    );
  return merge(await Promise.all([ownConversations(workspace, missedAt), others]));
}

export function conversationById(
  workspace: Workspace,
  id: string,
  options?: { fresh: boolean; first: Account },
) {
  return withAnyAccount(workspace, (account) => account.conversation(id, options), options?.first);
}

export const sameName = (a: string, b: string) => a.normalize().toLowerCase() === b.normalize().toLowerCase();

/** Looks among our own conversations first, so that the usual case needs no crawl. */
export async function channelNamed(workspace: Workspace, name: string): Promise<Conversation> {
  const started = performance.now();
  const searches = [
    () => ownConversations(workspace),
    () => ownConversations(workspace, started),
    () => allConversations(workspace),
    () => allConversations(workspace, started),
  ];
  let listed: Listed<Conversation> = { items: [] };
  for (const search of searches) {
    listed = await search();
    const found = listed.items.find((item) => item.kind !== "im" && sameName(item.name, name));
    if (found && (await isVisible(workspace, found))) return found;
    // One outside --channel gets the same answer as one that does not exist.
    if (found || listed.gap) break;
  }
  const channels = listed.items.filter(({ kind }) => kind === "channel");
  const near = nearest(await onlyVisible(workspace, channels), name, keysOfChannel).map(
    (item) => `#${item.name}`,
  );
  const hint = near.length > 0 ? `Nearest: ${near.join(", ")}` : undefined;
  const { gap } = listed;
  if (gap) throw new FerruleError(gap.kind, gap.what, hint ? `${gap.fix}. ${hint}` : gap.fix);
  if (isConfined(workspace)) throw outside(workspace, `#${name}`, hint);
  const fix =
    hint ??
    "Look it up with slack_find, or write @ before a person. A private channel shows only to its members";
  throw new FerruleError("not_found", `There is no channel #${name}`, fix);
}
