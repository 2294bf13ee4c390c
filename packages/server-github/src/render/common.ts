import { oneLine, quote } from "@ferrule/core";

import { same } from "../api/types.ts";

export type Person = { login?: string } | null | undefined;
export type Label = string | { name?: string };

/** GitHub shows a deleted account as ghost. */
export const who = (person: Person) => `@${oneLine(person?.login ?? "ghost")}`;
export const day = (time: string | null | undefined) => time?.slice(0, 10) ?? "";
export const short = (sha: string) => sha.slice(0, 7);
export const shortRange = (range: string) => range.replace(/\b[\da-f]{40,64}\b/g, short);
export const labelName = (label: Label) => (typeof label === "string" ? label : (label.name ?? ""));

type Piece = string | false | 0 | null | undefined;
export const words = (...pieces: Piece[]) => pieces.filter(Boolean).join(" ");
export const rows = (...pieces: Piece[]) => pieces.filter(Boolean).join("\n");
export const fields = (...pieces: Piece[]) => pieces.filter(Boolean).join("; ");

export const labelList = (labels: readonly Label[] | undefined) =>
  labels?.length && `[${labels.map((label) => oneLine(labelName(label))).join(", ")}]`;

export const people = (role: string, list: readonly Person[] | null | undefined) =>
  list?.length && `${role} ${list.map(who).join(" ")}`;

export interface Comment {
  id: number | bigint;
  user: Person;
  created_at: string;
  body?: string;
  minimized?: { reason: string | null } | null;
}

/** Shows a comment. The viewer's own also show the reference for editing them: `prefix`, then the id. */
export function comment(
  { id, user, created_at, body, minimized }: Comment,
  viewer?: string,
  prefix = "",
): string {
  return rows(
    words(
      who(user),
      day(created_at),
      viewer && same(user?.login, viewer) && `${prefix}${id}`,
      minimized && `(hidden as ${oneLine(minimized.reason?.toLowerCase() || "unwanted")})`,
    ),
    quote(body ?? ""),
  );
}

export const byId = ({ id }: { id: number | bigint }) => String(id);
