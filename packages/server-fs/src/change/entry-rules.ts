// The whitelist's rules, applied to an entry that is taken whole, with all that is below it.
import { dirname, join } from "node:path";
import { FerruleError } from "@ferrule/core";
import type { Access, NamedPath, Whitelist } from "@ferrule/core/files";
import { grantsPowers, relativeInside } from "@ferrule/core/internal/files";
import type { Plan } from "./plan.ts";
import type { Entry, Move } from "./steps.ts";

export interface Member {
  place: NamedPath;
  entry: Entry;
}

/** Lists an entry and all below it. `commit` asks before it touches those that are protected. */
export async function membersOf(plan: Plan, top: NamedPath, access: Access): Promise<Member[]> {
  const { whitelist } = plan;
  const members = [{ place: top, entry: demandNamed(plan, top, access) }];
  if (members[0]?.entry.type !== "folder") return members;
  await plan.visitBelow(top, (path) => {
    whitelist.unprotected.demand(memberOf(top, path), access);
    const place = whitelist.placeOf(path);
    members.push({ place, entry: plan.existing(place) });
  });
  return members;
}

/**
 * Checks all that a move or copy takes along, under its old name and its new one: nothing may gain or lose
 * protection. A secret that stays one simply goes with its folder. What the person must agree to is noted in `carries`.
 */
export async function checkedMove(plan: Plan, { from, to }: Move, access: Access): Promise<Move> {
  const { whitelist } = plan;
  refuseRoots(whitelist, to);
  const { type } = demandNamed(plan, from, access);
  demandEntry(whitelist, to, type === "link", "write");
  const needsApproval = (source: NamedPath | string, target: NamedPath | string, isLink: boolean) =>
    [source, target].some((one) =>
      entryNeedsApproval(whitelist, typeof one === "string" ? { path: one } : one, isLink),
    );
  const carries = needsApproval(from, to, type === "link") ? [from] : [];
  if (type !== "folder") return { from, to, carries };
  await plan.visitBelow(from, (source, isLink, origin = source) => {
    const target = to.path + source.slice(from.path.length);
    const isOpen = (path: string, how: Access) => permitsEntry(whitelist, path, isLink, how);
    let mustAsk = needsApproval(source, target, isLink);
    // A git folder is known by its content, so only where it is on the disk now.
    if (
      !isOpen(source, access) ||
      !isOpen(target, "write") ||
      (origin !== source && !isOpen(origin, "read"))
    ) {
      whitelist.unprotected.demand(memberOf(from, source), access);
      const isAlike = (how: Access) => isOpen(source, how) === isOpen(target, how);
      const rules = isAlike("read") && isAlike("write") ? whitelist.unprotected : whitelist;
      demandEntry(rules, whitelist.placeOf(source), isLink, access);
      demandEntry(rules, whitelist.placeOf(target), isLink, "write");
      mustAsk ||=
        isOpen(source, "read") || grantsPowers(relativeInside(dirname(from.path), source) as string);
    }
    if (mustAsk) carries.push(whitelist.placeOf(source));
  });
  return { from, to, carries };
}

/** A refusal must not give away the name of a denied file. */
function memberOf(top: NamedPath, path: string): NamedPath {
  return { path, name: `Something in ${top.name}` };
}

/** Checks an entry that a call names. */
function demandNamed(plan: Plan, top: NamedPath, access: Access): Entry {
  if (access === "write") refuseRoots(plan.whitelist, top);
  const entry = plan.existing(top);
  demandEntry(plan.whitelist, top, entry.type === "link", access);
  return entry;
}

/** A link may stand for a folder, so one named `.claude` or `.vscode` decides which settings an agent gets. */
function affectedPaths(path: string, isLink: boolean, access: Access): string[] {
  return isLink && access === "write" ? [path, join(path, "settings.json"), join(path, "mcp.json")] : [path];
}

function demandEntry(whitelist: Whitelist, place: NamedPath, isLink: boolean, access: Access): void {
  for (const path of affectedPaths(place.path, isLink, access)) whitelist.demand({ ...place, path }, access);
}

export function permitsEntry(whitelist: Whitelist, path: string, isLink: boolean, access: Access): boolean {
  return affectedPaths(path, isLink, access).every((one) => whitelist.permits(one, access));
}

export function entryNeedsApproval(
  whitelist: Whitelist,
  place: Pick<NamedPath, "path" | "via">,
  isLink: boolean,
): boolean {
  // A link named `.config` or `.github` decides what the folders below that name hold.
  const below = isLink
    ? ["git", "hooks", "settings.json"].map((name) => ({ path: join(place.path, name) }))
    : [];
  return [place, ...below].some((one) => whitelist.needsApproval(one));
}

/** Taking an allowed folder away, or putting a link in its place, would change what the server may touch. */
function refuseRoots(whitelist: Whitelist, { path, name }: NamedPath): void {
  if (whitelist.roots.every((root) => relativeInside(path, root.path) === undefined)) return;
  throw new FerruleError(
    "denied",
    `${name} is or holds one of the allowed folders`,
    "Name something inside it",
  );
}
