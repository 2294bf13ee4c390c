import { FerruleError } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { isTemporary } from "../api/errors.ts";
import type { Listed } from "../api/listing.ts";
import { describePerson, fold, PERSON_ID, type Person } from "../api/person.ts";
import type { Paged } from "../api/types.ts";
import { withAnyAccount } from "../api/workspace.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "./channels.ts";
import { personOf } from "./conversation.ts";
import { nearest } from "./match.ts";
import { onlyVisible } from "./policy.ts";

/** The most people looked up one by one in a call. Slack allows `users.info` so many a minute. */
const LOOKUPS = 100;
const CHANNELS_SEARCHED = 10;

export const keysOfPerson = ({ keys }: Person) => keys;
export const hasFirstName = ({ keys }: Person, key: string) => !!keys[1]?.startsWith(`${key} `);

export async function lookUp(context: Context, ids: readonly (string | undefined)[]): Promise<Person[]> {
  const wanted = [...new Set(ids)].filter((id) => id !== undefined).slice(0, LOOKUPS);
  const found = await Promise.allSettled(wanted.map((id) => personOf(context, id)));
  return found.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}

/** The first members of the first few conversations, and whether those are all. */
async function someMembersOf(conversations: readonly Conversation[]) {
  const lists = await Promise.all(
    conversations
      .slice(0, CHANNELS_SEARCHED)
      .map(({ id, account }) =>
        account
          .call<{ members?: string[] } & Paged>("conversations.members", { channel: id, limit: LOOKUPS })
          .catch(() => undefined),
      ),
  );
  const isWhole =
    lists.length === conversations.length &&
    lists.every((list) => list && !list.response_metadata?.next_cursor);
  return { ids: lists.flatMap((list) => list?.members ?? []), isWhole };
}

/**
 * Lists the directory, and adds the people from other companies in our conversations. If the directory is
 * forbidden, it lists the people in our conversations instead.
 */
export async function everyone(context: Context, newerThan?: number): Promise<Listed<Person>> {
  const [first, second] = context.accounts;
  const own = ownConversations(context).then(({ items }) => onlyVisible(context, items));
  let listed = await first.people.get(newerThan);
  if (second && listed.gap && !isTemporary(listed.gap)) listed = await second.people.get(newerThan);
  const isForbidden = listed.gap && !isTemporary(listed.gap);
  const near = (await own).filter(({ external, archived }) => !archived && (isForbidden || external));
  const known = new Set(listed.items.map(({ id }) => id));
  const members = await someMembersOf(near.filter(({ user }) => !user));
  const ids = new Set(
    [...near.flatMap(({ user }) => user ?? []), ...members.ids].filter((id) => !known.has(id)),
  );
  const others = await lookUp(context, [...ids]);
  if (!isForbidden && (!members.isWhole || others.length < ids.size))
    context.leftOut("some people from other companies", "not looked up", "Give their id");
  return { items: [...listed.items, ...others], gap: listed.gap };
}

/** Looks a person up by id, e-mail address or `me`, which needs no directory. */
export async function personByKey(context: Context, name: string): Promise<Person | undefined> {
  if (PERSON_ID.test(name)) return personOf(context, name);
  if (name === "me") return personOf(context, (await context.accounts[0].identity()).user_id);
  if (!/^[^\s@]+@[^\s@]+$/.test(name)) return undefined;
  return withAnyAccount(context, (account) => account.lookUpPerson("users.lookupByEmail", { email: name }));
}

/** Finds the people with exactly this name. In an incomplete directory only a handle counts, since names repeat. */
export function named({ items, gap }: Listed<Person>, name: string): Person[] {
  const key = fold(name);
  const isNamed = ({ keys, external }: Person) => (gap ? keys[0] === key && !external : keys.includes(key));
  return key ? items.filter((person) => !person.deactivated && isNamed(person)) : [];
}

/** Finds the one person with this name, or fails. */
export async function exactPerson(context: Context, name: string): Promise<Person> {
  const started = performance.now();
  const known = await personByKey(context, name);
  if (known) return known;
  let listed = await everyone(context);
  if (named(listed, name).length === 0 && !listed.gap) listed = await everyone(context, started);
  return onlyMatch(named(listed, name), name, listed);
}

export function onlyMatch(
  found: readonly Person[],
  name: string,
  { items, gap }: Listed<Person>,
  nobody = "Nobody",
) {
  const list = (people: readonly Person[]) => people.slice(0, 5).map(describePerson).join(", ");
  if (found.length === 1) return found[0] as Person;
  if (found.length > 1) {
    throw new FerruleError(
      "invalid",
      `${found.length} people are called ${name}`,
      `Give an id: ${list(found)}`,
    );
  }
  const near = list(nearest(items, name, keysOfPerson));
  const fix = near ? `Nearest: ${near}` : "Look them up with slack_find, or give an id or e-mail address";
  if (!gap) throw new FerruleError("not_found", `${nobody} is called ${name}`, fix);
  const what = `Not everyone could be listed (${gap.what}), so ${name} is not certain`;
  throw new FerruleError(isTemporary(gap) ? gap.kind : "not_found", what, fix);
}
