import {
  type Chunk,
  once,
  oneLine,
  type Page,
  page,
  pageUpstream,
  parts,
  type Reply,
  stream,
  under,
} from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import type { Arguments, Method } from "../api/client.ts";
import { reportFailure } from "../api/errors.ts";
import { fetchAll } from "../api/listing.ts";
import type { Group } from "../api/person.ts";
import { instantOf } from "../api/timestamps.ts";
import type { Message, Node, Paged, SlackFile } from "../api/types.ts";
import { callAny } from "../api/workspace.ts";
import type { Context } from "../define.ts";
import { conversationById } from "../directory/channels.ts";
import { refOf } from "../directory/reference.ts";
import { bodyOf, describeFile } from "../render/body.ts";
import { excerpt } from "../render/excerpt.ts";
import { Formatter, quoteMessage } from "../render/formatter.ts";
import { Names } from "../render/names.ts";
import { address, joined, link, string } from "../render/nodes.ts";
import { marksOf, shortQuote } from "./rows.ts";

const PEOPLE = 50;
const MEMBERS_A_REQUEST = 1000;
const MEMBER_REQUESTS = 5;

interface Pin {
  message?: Message;
  file?: SlackFile;
}

/** Lists people, and looks up only those on the page. */
export function peoplePage(context: Context, ids: readonly string[], noun: string): Page {
  async function load(start = 0): Promise<Chunk<string, number>> {
    const part = ids.slice(start, start + PEOPLE);
    const names = new Names(context);
    await names.loadIds(part);
    const items = part.map((id) => {
      const person = names.person(id);
      return person ? joined([`@${person.handle}`, person.name, marksOf(person)], " ") : id;
    });
    return { items, total: ids.length, next: start + PEOPLE < ids.length ? start + PEOPLE : undefined };
  }
  return pageUpstream(load, String, { noun, limit: PEOPLE });
}

/** Makes a lazy part of a reply. If it fails, the other parts still come. */
function section(context: Context, title: string, load: () => Promise<Reply>) {
  return () =>
    load().then(
      (reply) => under(`${title}:`, reply),
      (error) => reportFailure(context, `the ${title.toLowerCase()}`, error) ?? "",
    );
}

/** Gives a conversation's canvases, bookmarks, pins and members. */
export function conversationDetails(context: Context, conversation: Conversation): Page {
  const { id, account: first, kind } = conversation;
  const call = <T>(method: Method, args: Arguments) => callAny<T>(context, method, args, first);

  async function tabs() {
    const { tabs } = await conversationById(context, id, { fresh: true, first });
    return page(tabs, ({ type, label, fileId }) => joined([oneLine(type), fileId, shortQuote(label)], " "));
  }
  async function bookmarks() {
    const { bookmarks = [] } = await call<{ bookmarks?: Node[] }>("bookmarks.list", { channel_id: id });
    return page(
      bookmarks,
      ({ title, link: url }) => quoteMessage(oneLine(link(string(title), address(url)))),
      { noun: "bookmark" },
    );
  }
  async function pins() {
    const [{ items = [] }, format] = await Promise.all([
      call<{ items?: Pin[] }>("pins.list", { channel: id }),
      Formatter.open(context, new Names(context)),
    ]);
    await format.names.load(items.flatMap(({ message }) => message ?? []));
    const row = ({ message, file = {} }: Pin) => {
      if (!message) return `[file ${describeFile(file)}]`;
      const { body, note } = excerpt(context, bodyOf(message, format), []);
      const time = format.dateTime(instantOf(message.ts));
      return format.row({ ...message, pinned_to: [] }, time, refOf(conversation, message.ts), [note], body);
    };
    return page(items, row, { noun: "pin", key: ({ message, file }) => message?.ts ?? file?.id ?? "" });
  }
  async function members() {
    const args = { channel: id, limit: MEMBERS_A_REQUEST };
    const { items: ids, isCut } = await fetchAll(MEMBER_REQUESTS, async (cursor) => {
      const answer = await call<{ members?: string[] } & Paged>("conversations.members", { ...args, cursor });
      return { items: answer.members ?? [], next: answer.response_metadata?.next_cursor };
    });
    if (isCut)
      context.leftOut(`members after the first ${ids.length}`, "too many to list", "Find a person by name");
    return peoplePage(context, ids, "member");
  }
  const sections = [
    section(context, "Canvases and lists", tabs),
    section(context, "Bookmarks", bookmarks),
    section(context, "Pins", pins),
    ...(kind === "im" ? [] : [section(context, "Members", members)]),
  ].map((load) => once(load));
  return stream(async function* (from, view) {
    // The first page usually shows them all, so their requests start together.
    if (!from) for (const load of sections) void load();
    yield* parts(...sections).entries(from, view);
  });
}

export function groupMembers(context: Context, { id }: Group) {
  return section(context, "Members", async () => {
    const { users = [] } = await callAny<{ users?: string[] }>(context, "usergroups.users.list", {
      usergroup: id,
    });
    return peoplePage(context, users, "member");
  });
}
