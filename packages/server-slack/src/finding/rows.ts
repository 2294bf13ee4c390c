import { clip, oneLine } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import type { Group, Person } from "../api/person.ts";
import { titleOf } from "../directory/conversation.ts";
import { joined, unescaped } from "../render/nodes.ts";

export const shortQuote = (text: string) => text && JSON.stringify(clip(oneLine(unescaped(text)), 250));

export function marksOf({ external, bot, deactivated }: Person): string {
  const marks = joined([external && "external", bot && "app", deactivated && "deactivated"], ", ");
  return marks && `(${marks})`;
}

export function personRow(person: Person): string {
  const status = person.status && `status ${shortQuote(person.status)}`;
  return joined(
    [
      `@${person.handle}`,
      person.name,
      person.id,
      marksOf(person),
      shortQuote(person.title),
      person.zone,
      status,
    ],
    " ",
  );
}

export function channelRow(channel: Conversation): string {
  return joined([titleOf(channel), !channel.member && "(not joined)", shortQuote(channel.about)], " ");
}

export function groupRow({ handle = "", name = "", user_count: size }: Group): string {
  return joined([`@${oneLine(handle)}`, shortQuote(name), `(group${size ? ` of ${size}` : ""})`], " ");
}
