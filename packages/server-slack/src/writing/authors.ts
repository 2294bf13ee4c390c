import type { Person } from "../api/person.ts";
import { endOfTime } from "../api/timestamps.ts";
import type { Context } from "../define.ts";
import { fetchPage } from "../directory/messages.ts";
import { lookUp } from "../directory/people.ts";
import type { WriteTarget } from "./destination.ts";

const MESSAGES = 50;
const PEOPLE = 20;

/** The colleagues who have been writing where a message is to go. None if that cannot be read. */
export async function recentAuthors(
  context: Context,
  { conversation, message }: WriteTarget,
): Promise<Person[]> {
  const ids = [conversation.user, message?.user];
  if (conversation.kind !== "im") {
    const span = { from: 0, before: endOfTime(), limit: MESSAGES };
    const page = await fetchPage(context, conversation, span, message?.thread_ts).catch(() => undefined);
    for (const { user, reply_users = [] } of page?.messages.reverse() ?? []) ids.push(user, ...reply_users);
  }
  const people = await lookUp(context, [...new Set(ids)].filter(Boolean).slice(0, PEOPLE));
  // Another company's people can give themselves any handle or name.
  return people.filter(({ external, deactivated }) => !external && !deactivated);
}
