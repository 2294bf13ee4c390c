import { FerruleError, unless } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { fold, type Person } from "../api/person.ts";
import type { Context } from "../define.ts";
import { ownConversations } from "./channels.ts";
import { personOf } from "./conversation.ts";
import { everyone, hasFirstName, lookUp, onlyMatch, personByKey } from "./people.ts";
import { isConfined, notAllowedError, onlyVisible } from "./policy.ts";

/** Up to FEW DMs, each person is looked up. With more, the CLOSEST most used ones are, and then the directory. */
const FEW = 50;
const CLOSEST = 20;

/** Finds the DM with someone. With `useDirectory` off, it never lists the whole directory. */
export async function dmWith(
  context: Context,
  name: string,
  { useDirectory = true } = {},
): Promise<Conversation> {
  const started = performance.now();
  const known = await personByKey(context, name);
  async function search(newerThan?: number) {
    const { items, gap } = await ownConversations(context, newerThan);
    const dms = await onlyVisible(
      context,
      items.filter(({ user }) => user),
    );
    try {
      const person = known ?? (await partnerNamed(context, dms, name, useDirectory));
      const dm = dms.find(({ user }) => user === person.id);
      if (dm) return dm;
      if (isConfined(context)) throw notAllowedError(context, name);
      throw new FerruleError("not_found", `There is no DM with ${person.name}`, "slack_post starts one");
    } catch (error) {
      throw gap ?? error;
    }
  }
  return (await unless(search(), "not_found", "denied")) ?? search(started);
}

async function partnerNamed(
  context: Context,
  dms: readonly Conversation[],
  name: string,
  useDirectory: boolean,
) {
  const key = fold(name);
  const isExact = ({ keys }: Person) => keys.includes(key);
  const ids = dms.toSorted((a, b) => b.priority - a.priority).map(({ user = "" }) => user);
  const asked = ids.length > FEW ? ids.slice(0, CLOSEST) : ids;
  let partners = await lookUp(context, asked);
  let gap: FerruleError | undefined;
  if (useDirectory && asked.length < ids.length && !partners.some(isExact)) {
    const [all, wanted] = [await everyone(context), new Set(ids)];
    [partners, gap] = [all.items.filter(({ id }) => wanted.has(id)), all.gap];
  }
  const found = partners.some(isExact)
    ? partners.filter(isExact)
    : partners.filter((person) => hasFirstName(person, key));
  // Someone who could not be looked up may be the right person, so that error is thrown.
  const unknown = asked.find((id) => !partners.some((person) => person.id === id));
  if (found.length === 0 && unknown && !gap) {
    await unless(personOf(context, unknown), "not_found");
  }
  return onlyMatch(found, name, { items: partners, gap }, "Nobody you have a DM with");
}
