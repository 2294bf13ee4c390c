import { FerruleError } from "@ferrule/core";
import type { Account, Conversation } from "../api/account.ts";
import { VARIABLES } from "../api/credentials.ts";
import { addScope, isSlackError, reportFailure } from "../api/errors.ts";
import type { Listed } from "../api/listing.ts";
import { fold } from "../api/person.ts";
import { withAnyAccount } from "../api/workspace.ts";
import type { Context } from "../define.ts";
import { nearest } from "./match.ts";
import { isConfined, isVisible, notAllowedError, onlyVisible, reportConfinement } from "./policy.ts";

export const keysOfChannel = ({ name }: Conversation) => [fold(name)];

function merge(lists: readonly Listed<Conversation>[]): Listed<Conversation> {
  const byId = new Map<string, Conversation>();
  for (const { items } of lists) for (const item of items) if (!byId.has(item.id)) byId.set(item.id, item);
  // A token with only the search scope cannot list. That is no error if the other token can.
  const usable = lists.filter(({ gap }) => !isSlackError(gap, "missing_scope"));
  return { items: [...byId.values()], gap: (usable.length > 0 ? usable : lists).find(({ gap }) => gap)?.gap };
}

export async function ownConversations({ accounts }: Context, newerThan?: number) {
  return merge(await Promise.all(accounts.map(({ own }) => own.get(newerThan))));
}

/** Our own conversations, then every other public channel. */
export async function allConversations(context: Context, newerThan?: number) {
  const [first, second] = context.accounts;
  const others = first.publicChannels
    .get(newerThan)
    .then((listed) =>
      second && isSlackError(listed.gap, "missing_scope") ? second.publicChannels.get(newerThan) : listed,
    );
  return merge(await Promise.all([ownConversations(context, newerThan), others]));
}

export function conversationById(context: Context, id: string, options?: { fresh: boolean; first: Account }) {
  return withAnyAccount(context, (account) => account.conversation(id, options), options?.first);
}

export const sameName = (a: string, b: string) => a.normalize().toLowerCase() === b.normalize().toLowerCase();

/** Looks among our own conversations first, so that the usual case does not list all channels. */
export async function channelNamed(context: Context, name: string): Promise<Conversation> {
  const started = performance.now();
  const searches = [
    () => ownConversations(context),
    () => ownConversations(context, started),
    () => allConversations(context),
    () => allConversations(context, started),
  ];
  let listed: Listed<Conversation> = { items: [] };
  for (const search of searches) {
    listed = await search();
    const found = listed.items.find((item) => item.kind !== "im" && sameName(item.name, name));
    if (found && (await isVisible(context, found))) return found;
    // One outside --channel gets the same answer as one that does not exist.
    if (found || listed.gap) break;
  }
  const channels = listed.items.filter(({ kind }) => kind === "channel");
  const near = nearest(await onlyVisible(context, channels), name, keysOfChannel).map(
    (item) => `#${item.name}`,
  );
  const hint = near.length > 0 ? `Nearest: ${near.join(", ")}` : undefined;
  const { gap } = listed;
  if (gap) throw new FerruleError(gap.kind, gap.what, hint ? `${gap.fix}. ${hint}` : gap.fix);
  if (isConfined(context)) throw notAllowedError(context, `#${name}`, hint);
  const fix =
    hint ??
    "Look it up with slack_find, or write @ before a person. A private channel shows only to its members";
  throw new FerruleError("not_found", `There is no channel #${name}`, fix);
}

/** Says under `Left out:` why a list of conversations may not be whole. */
export function reportListGaps(context: Context, gap: FerruleError | undefined): void {
  reportConfinement(context);
  if (gap) reportFailure(context, "some conversations", gap);
  const { role, missingListScopes: scopes } = context.accounts[0];
  if (scopes.length > 0)
    context.leftOut(
      "some kinds of conversation",
      `${VARIABLES[role]} lacks ${scopes.join(", ")}`,
      addScope(role),
    );
}
