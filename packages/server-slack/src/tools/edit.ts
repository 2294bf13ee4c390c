import { FerruleError } from "@ferrule/core";
import { tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { quoteMessage } from "../render/formatter.ts";
import { joined } from "../render/nodes.ts";
import { compose, markdownText } from "../writing/compose.ts";
import { approveWrite, describeDestination, ownMessage } from "../writing/destination.ts";
import { messageText } from "../writing/message-text.ts";
import { AS_WRITTEN } from "../writing/send.ts";

export const edit = tool({
  name: "edit",
  effect: "change",
  description: "Replace the text of your own message. Links in it become plain addresses.",
  input: { message: referenceText, text: markdownText },
  target: ({ message }) => message,
  async run({ message: given, text }, context) {
    const finding = ownMessage(context, given);
    // An edit has no switch against link previews, so it holds no links.
    const [destination, { drafts, mentioned, unmatched }] = await Promise.all([
      finding,
      compose(context, finding, text, { links: false }),
    ]);
    const [draft, overflow] = drafts;
    if (!draft)
      throw new FerruleError("invalid", "The text is empty", "To remove the message, use slack_delete");
    if (overflow) {
      const fix = "Shorten it, keep to one table, or post the rest as a reply";
      throw new FerruleError("too_large", "The text does not fit one message", fix);
    }
    const { account, conversation, message } = destination;
    const before = await messageText(context, message);
    await approveWrite(
      context,
      destination,
      "Edit a message in",
      joined([text, mentioned, `It replaces:\n${before}`], "\n\n"),
    );
    await account.call("chat.update", { channel: conversation.id, ts: message.ts, ...draft, ...AS_WRITTEN });
    return joined([
      `Edited in ${await describeDestination(destination)}.`,
      mentioned,
      unmatched,
      "It was:",
      quoteMessage(before),
    ]);
  },
});
