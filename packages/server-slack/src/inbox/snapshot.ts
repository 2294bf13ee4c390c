import { early } from "@ferrule/core";
import { LRUCache } from "lru-cache";
import { reportFailure } from "../api/errors.ts";
import type { Context } from "../define.ts";
import { groupsOf } from "../render/names.ts";
import { collectNews } from "./collect.ts";
import type { InboxOwner, News } from "./news.ts";
import { NOT_SEARCHED, searchNews } from "./search.ts";

/** What one inbox fetched. Its later pages use it, since a second fetch may be throttled and give another order. */
interface Snapshot {
  owner: InboxOwner;
  all: News[];
  omissions: Parameters<Context["leftOut"]>[];
}

const snapshots = new LRUCache<string, Snapshot>({
  maxSize: 20_000,
  sizeCalculation: ({ all }) => all.reduce((sum, { messages }) => sum + messages.length + 1, 1),
  ttl: 300_000,
});

/** `began` is the time of the first page. A first page always asks Slack. */
export async function snapshotOf(context: Context, since: number, began: number, resumed: boolean) {
  const key = [context.accounts[0].cacheKey, since, began].join();
  let snapshot = resumed ? snapshots.get(key) : undefined;
  if (!snapshot) {
    snapshot = await fetchSnapshot(context, since);
    if (resumed)
      snapshot.omissions.push([
        "any item that has moved to an earlier page",
        "since Slack was asked again",
        "Start without the cursor",
      ]);
    snapshots.set(key, snapshot);
  }
  for (const omission of snapshot.omissions) context.leftOut(...omission);
  return snapshot;
}

async function fetchSnapshot(outer: Context, since: number): Promise<Snapshot> {
  const omissions: Snapshot["omissions"] = [];
  const context: Context = { ...outer, leftOut: (...omission) => void omissions.push(omission) };
  const finding = early(ownerOf(context, since));
  const [owner, searched] = await Promise.all([
    finding,
    context.accounts[0].role === "bot" ? NOT_SEARCHED : searchNews(context, since, finding),
  ]);
  return { owner, all: await collectNews(context, owner, searched), omissions };
}

async function ownerOf(context: Context, since: number): Promise<InboxOwner> {
  const [{ user_id: id }, groups = []] = await Promise.all([
    context.accounts[0].identity(),
    groupsOf(context).catch((error) => reportFailure(context, "mentions of your groups", error)),
  ]);
  const mine = groups.filter(({ users }) => users?.includes(id));
  // A mention of a small group is more likely to need this person.
  mine.sort((a, b) => (a.users?.length ?? 0) - (b.users?.length ?? 0));
  return { id, groups: mine.map((group) => group.id), since };
}
