import { crc32 } from "node:zlib";
import { clip, FerruleError, z } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import { CONVERSATION_ID } from "../api/conversation.ts";
import { PERSON_ID } from "../api/person.ts";

export type Subject =
  | { kind: "id"; id: string }
  | { kind: "tag"; tag: string }
  /** A `name` came without `#` or `@`, and may be either. */
  | { kind: "channel" | "person" | "name"; name: string };

export interface Reference {
  /** What the caller wrote, for errors. */
  given: string;
  subject: Subject;
  ts?: string | undefined;
  /** The parent of a reply, when a permalink names it. */
  threadTs?: string | undefined;
}

export const referenceText = z.string().trim().min(1).max(1000);

/** Gives the three letters for a conversation in a ref. They are a hash of its id, so nothing is stored. */
export function tagOf(id: string): string {
  const hash = crc32(id);
  return String.fromCharCode(...[1, 26, 676].map((unit) => 97 + (Math.floor(hash / unit) % 26)));
}

/** A tag is looked up among our own conversations, so any other is named by its id. */
export function refOf({ id, member }: Conversation, ts: string): string {
  return `${member ? tagOf(id) : `${id}/p`}${ts.replace(".", "")}`;
}

export function linkPrefix(workspaceUrl: string, { id }: Conversation): string {
  return `${workspaceUrl.replace(/\/$/, "")}/archives/${id}/p`;
}

export function permalink(
  workspaceUrl: string,
  conversation: Conversation,
  ts: string,
  threadTs = ts,
): string {
  const thread = threadTs === ts ? "" : `?thread_ts=${threadTs}`;
  return linkPrefix(workspaceUrl, conversation) + ts.replace(".", "") + thread;
}

const TS = String.raw`p?(\d{10})\.?(\d{6})`;
const SHORT_REF = new RegExp(`^([a-z]{3})${TS}$`);
const LONG_REF = new RegExp(`^([^/]+)/${TS}$`);
const BARE_TS = new RegExp(`^${TS}$`);
const LINK_PATH = new RegExp(
  `^/(?:archives|messages|client/\\w+)/([CDG][A-Z0-9]{8,20})(?:/(?:thread/\\w+-)?${TS})?/?$`,
);

export function parseReference(text: string): Reference {
  const given = clip(text, 100);
  // Slack's own markup, as in <#C0123|general>, <@U0123> and <https://…>.
  const plain = /^<#?([^|>]+)(?:\|[^>]*)?>$/.exec(text)?.[1] ?? text;
  if (/^https?:\/\//i.test(plain)) return parseLink(plain, given);
  if (/^[#@][^#@]*[, ][#@]/.test(plain))
    throw new FerruleError("invalid", `${given} is more than one name`, "Give each on its own");
  const [, tag, ...short] = SHORT_REF.exec(plain) ?? [];
  if (tag) return { given, subject: { kind: "tag", tag }, ts: short.join(".") };
  const [, where, ...long] = LONG_REF.exec(plain) ?? [];
  if (where) return { given, subject: parseSubject(where), ts: long.join(".") };
  if (!BARE_TS.test(plain)) return { given, subject: parseSubject(plain) };
  const fix = "Give the whole ref, a permalink, or #channel/timestamp";
  throw new FerruleError("invalid", `${given} does not say which conversation it is in`, fix);
}

function parseSubject(text: string): Subject {
  const name = text.replace(/^[#@]/, "");
  // Old ids can be all letters, but #CHANGELOG is a name.
  if (CONVERSATION_ID.test(name) && /^\w|^#.*\d/.test(text)) return { kind: "id", id: name };
  if (text.startsWith("#")) return { kind: "channel", name };
  const isPerson = text.includes("@") || PERSON_ID.test(name);
  return { kind: isPerson ? "person" : "name", name };
}

function parseLink(link: string, given: string): Reference {
  const url = URL.canParse(link) ? new URL(link.replaceAll("&amp;", "&")) : undefined;
  const [, person] = /^\/team\/([UW][A-Z0-9]+)$/.exec(url?.pathname ?? "") ?? [];
  if (person) return { given, subject: { kind: "person", name: person } };
  const [, id, seconds, micros] = LINK_PATH.exec(url?.pathname ?? "") ?? [];
  if (!id) {
    const fix = "Use Copy link in Slack; for a file, use slack_get_file";
    throw new FerruleError("invalid", `${given} is not a link to a Slack message or conversation`, fix);
  }
  const threadTs = /^\d{10}\.\d{6}$/.exec(url?.searchParams.get("thread_ts") ?? "")?.[0];
  return { given, subject: { kind: "id", id }, ts: seconds && `${seconds}.${micros}`, threadTs };
}
