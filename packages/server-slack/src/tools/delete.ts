import { type Approval, count, FerruleError } from "@ferrule/core";
import { type Context, tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { allScheduled, SCHEDULED_ID } from "../directory/scheduled.ts";
import { bodyOf } from "../render/body.ts";
import { describeDestination, freshConversation, ownMessage } from "../writing/destination.ts";
import { formatterFor, messageText } from "../writing/message-text.ts";

interface Deletion extends Approval {
  /** Deletes it, and says so. */
  run(): Promise<string>;
}

/** What the person was shown in this run of the call, so that it is not fetched again. */
const shown = new WeakMap<object, Deletion>();

export const remove = tool({
  name: "delete",
  effect: "destroy",
  description: "Delete your own message, or cancel a scheduled one.",
  input: { message: referenceText },
  target: ({ message }) => message,
  async confirm({ message }, context) {
    const deletion = await plan(context, message);
    shown.set(context, deletion);
    return deletion;
  },
  run: async ({ message }, context) => (shown.get(context) ?? (await plan(context, message))).run(),
});

const plan = (context: Context, given: string) =>
  (SCHEDULED_ID.test(given) ? scheduled : posted)(context, given);

async function posted(context: Context, given: string): Promise<Deletion> {
  const destination = await ownMessage(context, given);
  const { account, conversation, message } = destination;
  const what = message.reply_count ? `a message with ${count(message.reply_count, "reply")}` : "a message";
  const where = await describeDestination(destination);
  const args = { channel: conversation.id, ts: message.ts };
  return {
    action: `Delete ${what} in ${where}`,
    content: await messageText(context, message),
    run: () => account.call("chat.delete", args).then(() => `Deleted in ${where}.`),
  };
}

async function scheduled(context: Context, id: string): Promise<Deletion> {
  const found = (await allScheduled(context)).find((item) => item.id === id);
  if (!found) {
    const fix = "slack_inbox lists them. One that has been sent is deleted by its ref";
    throw new FerruleError("not_found", `There is no scheduled message ${id}`, fix);
  }
  const { account, conversation, post_at: seconds } = found;
  const [fresh, format] = await Promise.all([
    freshConversation(context, conversation, id),
    formatterFor(context, found),
  ]);
  const what = `the message scheduled for ${format.dateTime(seconds * 1000)} in ${await describeDestination({ ...fresh, account })}`;
  const args = { channel: conversation.id, scheduled_message_id: id };
  return {
    action: `Cancel ${what}`,
    content: bodyOf(found, format),
    run: () => account.call("chat.deleteScheduledMessage", args).then(() => `Cancelled ${what}.`),
  };
}
