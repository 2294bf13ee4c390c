import type { Message } from "../api/types.ts";
import type { Context } from "../define.ts";
import { bodyOf } from "../render/body.ts";
import { Formatter } from "../render/formatter.ts";
import { Names } from "../render/names.ts";

/** What a message says, to show before it is changed or reacted to. */
export async function messageText(context: Context, message: Message): Promise<string> {
  const names = new Names(context);
  const [format] = await Promise.all([
    Formatter.open(context, names),
    names.load([{ ...message, user: undefined, reply_users: [] }]),
  ]);
  return bodyOf(message, format);
}
