import type { Message } from "../api/types.ts";
import type { Context } from "../define.ts";
import { bodyOf } from "../render/body.ts";
import { Formatter } from "../render/formatter.ts";
import { mentionedIds, Names } from "../render/names.ts";

/** Makes a formatter that knows the names in a message's text. */
export async function formatterFor(context: Context, message: Partial<Message>): Promise<Formatter> {
  const names = new Names(context);
  const [format] = await Promise.all([Formatter.open(context, names), names.loadIds(mentionedIds(message))]);
  return format;
}

/** Gives what a message says, to show before it is changed or reacted to. */
export async function messageText(context: Context, message: Partial<Message>): Promise<string> {
  return bodyOf(message, await formatterFor(context, message));
}
