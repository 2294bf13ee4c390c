import { type Destination, early, FerruleError, oneLine, unless } from "@ferrule/core";
import { type Account, type Conversation, toConversation } from "../api/account.ts";
import type { Person } from "../api/person.ts";
import type { Message, SlackChannel } from "../api/types.ts";
import type { Context } from "../define.ts";
import { channelNamed, conversationById, sameName } from "../directory/channels.ts";
import { partnerOf, titleOf } from "../directory/conversation.ts";
import { fetchMessage } from "../directory/messages.ts";
import { exactPerson } from "../directory/people.ts";
import { confine, isMatched } from "../directory/policy.ts";
import { parseReference } from "../directory/reference.ts";
import { locate, resolve } from "../directory/resolve.ts";

export interface WriteTarget {
  /** As Slack describes it now. A DM that is yet to be opened has no id. */
  conversation: Conversation;
  partner: Person | undefined;
  account: Account;
  message?: Message;
}

/** Fetches a conversation again, since it may have been renamed or shared after it was cached. */
export async function freshConversation(context: Context, { id, account }: Conversation, given: string) {
  early(account.identity());
  const conversation = await confine(
    context,
    await conversationById(context, id, { fresh: true, first: account }),
    given,
  );
  return { conversation, partner: await partnerOf(context, conversation) };
}

/** With both tokens the bot speaks in the channels that it is in, and the user everywhere else. */
async function accountFor(
  { accounts }: Context,
  conversation: Conversation,
  scope: string,
): Promise<Account> {
  const [user, bot] = accounts;
  if (!bot || conversation.kind !== "channel") return conversation.account;
  const [userMay, botMay, botsView] = await Promise.all([
    user.has(scope),
    bot.has(scope),
    unless(bot.conversation(conversation.id, { fresh: true }), "not_found", "auth"),
  ]);
  return botMay && (botsView?.member || !userMay) ? bot : user;
}

/** Finds where a post goes. The name must be exact, and one word without @ names a channel. */
export async function destinationOf(context: Context, to: string): Promise<WriteTarget> {
  const reference = parseReference(to);
  const { subject, given } = reference;
  if (reference.ts) return messageDestination(context, to, "chat:write");
  const name = "name" in subject ? subject.name : undefined;
  if (name !== undefined && (subject.kind === "person" || (subject.kind === "name" && name.includes(" ")))) {
    return dmDestination(context, await exactPerson(context, name), given);
  }
  const found = name === undefined ? await resolve(context, reference) : await channelNamed(context, name);
  const { conversation, partner } = await freshConversation(context, found, given);
  if (name !== undefined && !sameName(conversation.name, name)) {
    for (const account of context.accounts) account.forgetChannels();
    throw new FerruleError(
      "conflict",
      `#${name} has just been renamed #${conversation.name}`,
      "Name the one you mean",
    );
  }
  return { conversation, partner, account: await accountFor(context, conversation, "chat:write") };
}

async function dmDestination(context: Context, partner: Person, given: string): Promise<WriteTarget> {
  const [first, second] = context.accounts;
  const account = second && !(await first.has("chat:write")) ? second : first;
  const open = (await account.own.get()).items.find(({ user }) => user === partner.id);
  if (open) return { ...(await freshConversation(context, open, given)), partner, account };
  const conversation = toConversation({ id: "", is_im: true, user: partner.id }, account);
  return { conversation: await confine(context, conversation, given), partner, account };
}

async function currentMessage(context: Context, given: string) {
  const [found, ts] = await locate(context, given);
  const [fresh, message] = await Promise.all([
    freshConversation(context, found, given),
    fetchMessage(context, found, ts),
  ]);
  return { ...fresh, message };
}

export async function messageDestination(context: Context, given: string, scope: string) {
  const found = await currentMessage(context, given);
  return { ...found, account: await accountFor(context, found.conversation, scope) };
}

/** Finds a message that one of our tokens wrote, and that token. An admin's token could change anyone's. */
export async function ownMessage(context: Context, given: string) {
  const found = await currentMessage(context, given);
  const { message } = found;
  for (const account of context.accounts) {
    const { user_id: user, bot_id: bot } = await account.identity();
    const isAuthor = message.user
      ? message.user === user
      : account.role === "bot" && !!bot && message.bot_id === bot;
    if (isAuthor) return { ...found, account };
  }
  throw new FerruleError(
    "denied",
    "Someone else wrote that message",
    "Only your own can be changed; reply to it",
  );
}

/** `#general as @ana` */
export async function describeDestination({ conversation, partner, account }: WriteTarget): Promise<string> {
  const handle = partner ? ` (@${partner.handle})` : "";
  return `${titleOf(conversation, partner)}${handle} as @${oneLine((await account.identity()).user)}`;
}

/** Describes a conversation for core's write policy. */
export async function policyEntry(context: Context, conversation: Conversation): Promise<Destination> {
  const { kind, name, id, user } = conversation;
  const listed = await isMatched(context, context.rules.write, conversation);
  return { name: kind === "channel" ? name : (user ?? id), listed };
}

/** Builds the question for a write. Core asks it unless the flags cover the conversation. */
export async function approvalFor(context: Context, destination: WriteTarget, act: string, content: string) {
  const { conversation, partner } = destination;
  const { kind, name, archived } = conversation;
  if (archived)
    throw new FerruleError("denied", `#${name} is archived`, "Choose another, or have it unarchived");
  // Someone who cannot be looked up may be from anywhere.
  const isPublic = conversation.external || (kind === "im" && (partner?.external ?? true));
  const to = { ...(await policyEntry(context, conversation)), public: isPublic };
  return { action: `${act} ${await describeDestination(destination)}`, content, to };
}

export async function opened({ conversation, account }: WriteTarget): Promise<Conversation> {
  if (conversation.id) return conversation;
  const { channel } = await account.call<{ channel: SlackChannel }>("conversations.open", {
    users: conversation.user,
  });
  account.own.forget();
  return { ...conversation, id: channel.id };
}
