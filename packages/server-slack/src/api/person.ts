import { clip, oneLine, withoutAccents } from "@ferrule/core";
import type { Identity, SlackUser } from "./types.ts";

export interface Person {
  id: string;
  name: string;
  /** Unique in a workspace, unlike the names. */
  handle: string;
  /** Handle, full name and display name, folded. */
  keys: readonly string[];
  title: string;
  status: string;
  zone: string | undefined;
  external: boolean;
  bot: boolean;
  deactivated: boolean;
}

export interface Group {
  id: string;
  handle?: string;
  name?: string;
  user_count?: number;
  users?: string[];
}

export const PERSON_ID = /^[UW][A-Z0-9]{8,20}$/;

export function toPerson(user: SlackUser, us: Identity): Person {
  const { id, name: handle = "", profile = {}, team_id: team } = user;
  const fullName = profile.real_name || user.real_name || "";
  const ours = [us.team_id, us.enterprise_id].filter(Boolean);
  const isOurs = !team || ours.includes(team) || ours.includes(user.enterprise_user?.enterprise_id);
  return {
    id,
    name: shortName(fullName || profile.display_name || handle) || id,
    handle: oneLine(handle),
    keys: [handle, fullName, profile.display_name ?? ""].map(fold),
    title: profile.title ?? "",
    status: profile.status_text ?? "",
    zone: user.tz,
    external: !!user.is_stranger || !isOurs,
    bot: !!user.is_bot,
    deactivated: !!user.deleted,
  };
}

export function shortName(name: string): string {
  return clip(oneLine(name), 80);
}

/** Writes a name with its handle and id, so that two people of one name differ. */
export function describePerson({ name, handle, id, external }: Person): string {
  return `${name} (@${handle}, ${id}${external ? ", external" : ""})`;
}

/** A name without its case and accents. */
export function fold(name: string): string {
  return withoutAccents(name.normalize("NFKD")).replace(/\s+/g, " ").trim();
}
