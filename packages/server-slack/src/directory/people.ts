import { FerruleError } from "@ferrule/core";
import { isPassing } from "../api/errors.ts";
import type { Listed } from "../api/listing.ts";
import { type Workspace, withAnyAccount } from "../api/workspace.ts";
import { ownConversations } from "./channels.ts";
import { type Conversation, personOf } from "./conversation.ts";
import { fold, nearest } from "./match.ts";
import { introduce, PERSON_ID, type Person } from "./person.ts";
import { onlyVisible } from "./policy.ts";

/** People looked up one by one for a single question: a minute's allowance of `users.info`. */
const LOOKUPS = 100;
const CHANNELS_SEARCHED = 10;

export const keysOfPerson = ({ keys }: Person) => keys;
export const hasFirstName = ({ keys }: Person, key: string) => !!keys[1]?.startsWith(`${key} `);

export async function lookUp(workspace: Workspace, ids: readonly (string | undefined)[]): Promise<Person[]> {
  const wanted = [...new Set(ids)].filter((id) => id !== undefined).slice(0, LOOKUPS);
  const found = await Promise.allSettled(wanted.map((id) => personOf(workspace, id)));
  return found.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}

async function membersOf(conversations: readonly Conversation[]): Promise<string[]> {
  const lists = conversations.slice(0, CHANNELS_SEARCHED).map(({ id, account }) =>
    account.call<{ members?: string[] }>("conversations.members", { channel: id, limit: LOOKUPS }).then(
      ({ members = [] }) => members,
      () => [],
    ),
  );
  return (await Promise.all(lists)).flat();
}

/**
 * The directory, and the people of other companies that we talk to, whom it lacks. Where it is forbidden,
 * the people in our own conversations stand in for it.
 */
export async function everyone(workspace: Workspace, missedAt?: number): Promise<Listed<Person>> {
  const [first, second] = workspace.accounts;
  const own = ownConversations(workspace).then(({ items }) => onlyVisible(workspace, items));
  let listed = await first.people.get(missedAt);
  if (second && listed.gap && !isPassing(listed.gap)) listed = await second.people.get(missedAt);
  const isForbidden = listed.gap && !isPassing(listed.gap);
  const near = (await own).filter(({ external, archived }) => !archived && (isForbidden || external));
  const known = new Set(listed.items.map(({ id }) => id));
  const ids = [...near.map(({ user }) => user), ...(await membersOf(near.filter(({ user }) => !user)))];
  const others = await lookUp(
    workspace,
    ids.filter((id) => id && !known.has(id)),
  );
  return { items: [...listed.items, ...others], gap: listed.gap };
}

/** An id, an e-mail address or `me`: what names one person without a search. */
export async function identified(workspace: Workspace, name: string): Promise<Person | undefined> {
  if (PERSON_ID.test(name)) return personOf(workspace, name);
  if (name === "me") return personOf(workspace, (await workspace.accounts[0].identity()).user_id);
  if (!/^[^\s@]+@[^\s@]+$/.test(name)) return undefined;
  return withAnyAccount(workspace, (account) => account.lookUpPerson("users.lookupByEmail", { email: name }));
}

/** Those whose whole name this is. In part of a directory only a handle is sure to have no namesake. */
export function named({ items, gap }: Listed<Person>, name: string): Person[] {
  const key = fold(name);
  const isNamed = ({ keys, external }: Person) => (gap ? keys[0] === key && !external : keys.includes(key));
  return key ? items.filter((person) => !person.deactivated && isNamed(person)) : [];
}

/** The one person that a name can only mean. */
export async function exactPerson(workspace: Workspace, name: string): Promise<Person> {
  const started = performance.now();
  const known = await identified(workspace, name);
  if (known) return known;
  let listed = await everyone(workspace);
  if (named(listed, name).length === 0 && !listed.gap) listed = await everyone(workspace, started);
  return theOne(named(listed, name), name, listed);
}

export function theOne(
  found: readonly Person[],
  name: string,
  { items, gap }: Listed<Person>,
  nobody = "Nobody",
) {
  const list = (people: readonly Person[]) => people.slice(0, 5).map(introduce).join(", ");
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
  throw new FerruleError(isPassing(gap) ? gap.kind : "not_found", what, fix);
}
