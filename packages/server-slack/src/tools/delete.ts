import { count } from "@ferrule/core";
import { tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { describeDestination, ownMessage } from "../writing/destination.ts";
import { messageText } from "../writing/message-text.ts";

/** What the person was shown in this run of the call, so that it is not fetched again. */
const shown = new WeakMap<object, Awaited<ReturnType<typeof ownMessage>>>();

export const remove = tool({
  name: "delete",
  effect: "destroy",
  description: "Delete your own message.",
  input: { message: referenceText },
  target: ({ message }) => message,
  async confirm({ message: given }, context) {
    const destination = await ownMessage(context, given);
    shown.set(context, destination);
    const { reply_count: replies } = destination.message;
    const what = replies ? `a message with ${count(replies, "reply")}` : "a message";
    return {
      action: `Delete ${what} in ${await describeDestination(destination)}`,
      content: await messageText(context, destination.message),
    };
  },
  async run({ message: given }, context) {
    const destination = shown.get(context) ?? (await ownMessage(context, given));
    const { account, conversation, message } = destination;
    await account.call("chat.delete", { channel: conversation.id, ts: message.ts });
    return `Deleted in ${await describeDestination(destination)}.`;
  },
});
