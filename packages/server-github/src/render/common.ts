import { oneLine, quote } from "@ferrule/core";

export type Person = { login?: string } | null | undefined;
export type Label = string | { name?: string };

/** GitHub shows a deleted account as ghost. */
export const who = (person: Person) => `@${oneLine(person?.login ?? "ghost")}`;
export const day = (time: string | null | undefined) => time?.slice(0, 10) ?? "";
export const short = (sha: string) => sha.slice(0, 7);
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
}

export function comment({ user, created_at, body }: Comment): string {
  return rows(`${who(user)} ${day(created_at)}`, quote(body ?? ""));
}

export const byId = ({ id }: { id: number | bigint }) => String(id);
