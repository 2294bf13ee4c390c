import { FerruleError, isFerruleError, unless } from "@ferrule/core";
import type { Conversation } from "../api/account.ts";
import type { Context } from "../define.ts";
import { channelNamed, conversationById, ownConversations } from "./channels.ts";
import { dmWith } from "./dms.ts";
import { fetchMessage } from "./messages.ts";
import { confine, onlyVisible } from "./policy.ts";
import { parseReference, type Reference, tagOf } from "./reference.ts";

/** The conversation that a reference names, if `--channel` lets it be seen. */
export async function resolve(context: Context, reference: Reference): Promise<Conversation> {
  return confine(context, await find(context, reference), reference.given);
}

function find(context: Context, { subject, ts = "", given }: Reference): Promise<Conversation> {
  switch (subject.kind) {
    case "id":
      return conversationById(context, subject.id);
    case "tag":
      return tagged(context, subject.tag, ts, given);
    case "person":
      return dmWith(context, subject.name);
    case "channel":
      return channelNamed(context, subject.name);
    case "name":
      if (subject.name.includes(" ")) return dmWith(context, subject.name);
      return channelNamed(context, subject.name).catch((error) =>
        dmWith(context, subject.name, { useDirectory: false }).catch((other) =>
          Promise.reject(isFerruleError(other, "invalid") ? other : error),
        ),
      );
  }
}

async function tagged(context: Context, tag: string, ts: string, given: string): Promise<Conversation> {
  for (const newerThan of [undefined, performance.now()]) {
    const { items, gap } = await ownConversations(context, newerThan);
    let found = await onlyVisible(
      context,
      items.filter(({ id }) => tagOf(id) === tag),
    );
    if (found.length > 1) {
      // Conversations can share a tag; the message's microsecond tells them apart.
      const holds = await Promise.all(found.map((item) => holdsMessage(context, item, ts)));
      found = found.filter((_, index) => holds[index]);
    }
    if (found.length === 1) return found[0] as Conversation;
    if (gap) throw gap;
  }
  const fix = "Copy the ref exactly, or give a permalink";
  throw new FerruleError("not_found", `${given} names no message in your conversations`, fix);
}

async function holdsMessage(context: Context, conversation: Conversation, ts: string): Promise<boolean> {
  return (await unless(fetchMessage(context, conversation, ts), "not_found")) !== undefined;
}

/** The conversation and timestamp of a message. */
export async function locate(context: Context, text: string): Promise<[Conversation, ts: string]> {
  const reference = parseReference(text);
  if (reference.ts) return [await resolve(context, reference), reference.ts];
  const fix = "Give a ref from slack_read or slack_search, or a permalink";
  throw new FerruleError("invalid", `${reference.given} is not a message`, fix);
}
