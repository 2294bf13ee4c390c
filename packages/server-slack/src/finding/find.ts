import { count, oneLine, page, parts, type Reply, under } from "@ferrule/core";
import { reportFailure } from "../api/errors.ts";
import { fold, type Group } from "../api/person.ts";
import type { Context } from "../define.ts";
import {
  allConversations,
  conversationById,
  keysOfChannel,
  ownConversations,
  reportListGaps,
  sameName,
} from "../directory/channels.ts";
import { describe, titleOf } from "../directory/conversation.ts";
import { matching, nearest } from "../directory/match.ts";
import { everyone, keysOfPerson, personByKey } from "../directory/people.ts";
import { confine, onlyVisible } from "../directory/policy.ts";
import { parseReference } from "../directory/reference.ts";
import { clockOf } from "../render/clock.ts";
import { groupsOf } from "../render/names.ts";
import { joined } from "../render/nodes.ts";
import { conversationDetails, groupMembers, peoplePage } from "./details.ts";
import { channelRow, groupRow, personRow } from "./rows.ts";

const ROWS = 30;
const keysOfGroup = ({ handle = "", name = "" }: Group) => [fold(handle), fold(name)];

export async function myChannels(context: Context) {
  const { items, gap } = await ownConversations(context);
  if (gap && items.length === 0) throw gap;
  const all = await onlyVisible(context, items);
  const visible = all.filter(({ archived }) => !archived);
  const channels = visible
    .filter(({ kind }) => kind === "channel")
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    channels,
    dms: visible.filter(({ kind }) => kind !== "channel"),
    archived: all.length - visible.length,
    gap,
  };
}

async function whoAmI(context: Context): Promise<string> {
  const [clock, ...identities] = await Promise.all([
    clockOf(context),
    ...context.accounts.map(async (account) => ({ ...(await account.identity()), role: account.role })),
  ]);
  const subject = { user: context.isSharedUser ? "The shared account is" : "You are", bot: "The bot is" };
  const lines = identities.map(
    ({ role, user, user_id, team }) => `${subject[role]} @${oneLine(user)} (${user_id}) in ${oneLine(team)}.`,
  );
  return `${lines.join(" ")} Times are in ${clock.zone}; now is ${clock.dateTime(Date.now())}.`;
}

export async function overview(context: Context): Promise<Reply> {
  const [me, { channels, dms, archived, gap }] = await Promise.all([whoAmI(context), myChannels(context)]);
  reportListGaps(context, gap);
  if (archived > 0) context.leftOut(count(archived, "conversation"), "archived", "Read one by its name");
  const groupDms = dms.filter(({ kind }) => kind === "mpim");
  const partners = dms.toSorted((a, b) => b.priority - a.priority).flatMap(({ user }) => user ?? []);
  const rows = [...channels.map(channelRow), ...groupDms.map((dm) => `${titleOf(dm)} ${dm.id}`)];
  return parts(
    me,
    page(rows, String, { noun: "conversation", empty: "No channels. A bot joins one by /invite." }),
    partners.length > 0 &&
      under(`${count(partners.length, "DM")}, with:`, peoplePage(context, partners, "DM")),
  );
}

export async function findNamed(context: Context, query: string): Promise<Reply> {
  const started = performance.now();
  const { subject, given } = parseReference(query);
  if (subject.kind === "id") {
    const conversation = await confine(context, await conversationById(context, subject.id), given);
    const title =
      conversation.kind === "channel" ? channelRow(conversation) : await describe(context, conversation);
    return parts(title, conversationDetails(context, conversation));
  }
  const name = "name" in subject ? subject.name : query;
  const known = subject.kind === "person" && (await personByKey(context, name));
  if (known) return personRow(known);

  async function look(newerThan?: number) {
    const [channels, people, groups] = await Promise.all([
      subject.kind === "person" ? undefined : allConversations(context, newerThan),
      subject.kind === "channel" ? undefined : everyone(context, newerThan),
      subject.kind === "channel"
        ? []
        : groupsOf(context).catch((error) => reportFailure(context, "groups", error) ?? []),
    ]);
    const visible = await onlyVisible(
      context,
      channels?.items.filter(({ kind }) => kind === "channel") ?? [],
    );
    const rowsBy = (pick: typeof matching) => [
      pick(people?.items ?? [], name, keysOfPerson)
        .sort((a, b) => +a.deactivated - +b.deactivated)
        .map(personRow),
      pick(visible, name, keysOfChannel).map(channelRow),
      pick(groups, name, keysOfGroup).map(groupRow),
    ];
    if (people?.gap) reportFailure(context, "some people", people.gap);
    if (channels) reportListGaps(context, channels.gap);
    return {
      channel: visible.find((item) => sameName(item.name, name)),
      group: groups.find(({ handle = "" }) => sameName(handle, name)),
      rows: bestFirst(rowsBy(matching)),
      near: () => rowsBy(nearest).flat(),
      gaps: people?.gap ?? channels?.gap,
    };
  }
  // A token that is refused outright is an error, and not a list with gaps.
  let [found] = await Promise.all([look(), context.accounts[0].identity()]);
  if (found.rows.length === 0 && !found.gaps) found = await look(started);
  const near = found.rows.length === 0 ? found.near() : [];
  const empty = joined([`Nothing matches.${near.length > 0 ? " Nearest:" : ""}`, ...near]);
  const { channel, group } = found;
  return parts(
    page(found.rows, String, { noun: "match", limit: ROWS, empty }),
    channel && under(`In #${channel.name}`, conversationDetails(context, channel)),
    group && under(`In @${oneLine(group.handle ?? "")}`, parts(groupMembers(context, group))),
  );
}

/** The best few of each kind come first, so that many people cannot hide the one channel. */
function bestFirst(kinds: readonly string[][]): string[] {
  const share = ROWS / kinds.length;
  return [...kinds.flatMap((rows) => rows.slice(0, share)), ...kinds.flatMap((rows) => rows.slice(share))];
}
