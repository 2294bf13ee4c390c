import { FerruleError, unless } from "@ferrule/core";
import type { Workspace } from "../api/workspace.ts";
import { ownConversations } from "./channels.ts";
import { type Conversation, personOf } from "./conversation.ts";
import { fold } from "./match.ts";
import { everyone, hasFirstName, identified, lookUp, theOne } from "./people.ts";
import type { Person } from "./person.ts";
import { isConfined, onlyVisible, outside } from "./policy.ts";

/** Up to this many DMs, each person is looked up. Beyond it the closest are, and then the directory. */
const FEW = 50;
const CLOSEST = 20;

/** The DM with someone. With `crawl` off, the directory is left alone even if that finds nobody. */
export async function dmWith(
  workspace: Workspace,
  name: string,
  { crawl = true } = {},
): Promise<Conversation> {
  const started = performance.now();
  const known = await identified(workspace, name);
  async function search(missedAt?: number) {
    const { items, gap } = await ownConversations(workspace, missedAt);
    const dms = await onlyVisible(
      workspace,
      items.filter(({ user }) => user),
    );
    try {
      const person = known ?? (await partnerNamed(workspace, dms, name, crawl));
      const dm = dms.find(({ user }) => user === person.id);
      if (dm) return dm;
      if (isConfined(workspace)) throw outside(workspace, name);
      throw new FerruleError("not_found", `There is no DM with ${person.name}`, "slack_post starts one");
    } catch (error) {
      throw gap ?? error;
    }
  }
  return (await unless(search(), "not_found", "denied")) ?? search(started);
}

async function partnerNamed(
  workspace: Workspace,
  dms: readonly Conversation[],
  name: string,
  crawl: boolean,
) {
  const key = fold(name);
  const isExact = ({ keys }: Person) => keys.includes(key);
  const ids = dms.toSorted((a, b) => b.priority - a.priority).map(({ user = "" }) => user);
  const asked = ids.length > FEW ? ids.slice(0, CLOSEST) : ids;
  let partners = await lookUp(workspace, asked);
  let gap: FerruleError | undefined;
  if (crawl && asked.length < ids.length && !partners.some(isExact)) {
    const [all, wanted] = [await everyone(workspace), new Set(ids)];
    [partners, gap] = [all.items.filter(({ id }) => wanted.has(id)), all.gap];
  }
  const found = partners.some(isExact)
    ? partners.filter(isExact)
    : partners.filter((person) => hasFirstName(person, key));
  // Someone who could not be looked up may be the one, so that failure is the answer.
  const unknown = asked.find((id) => !partners.some((person) => person.id === id));
  if (found.length === 0 && unknown && !gap) {
    await unless(personOf(workspace, unknown), "not_found");
  }
  return theOne(found, name, { items: partners, gap }, "Nobody you have a DM with");
}
