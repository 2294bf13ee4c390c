import { type Approval, count, type Destination, FerruleError, isFerruleError } from "@ferrule/core";
import { type Context, tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { bodyOf } from "../render/body.ts";
import { quoteMessage } from "../render/formatter.ts";
import { joined } from "../render/nodes.ts";
import { compose, markdownText } from "../writing/compose.ts";
import { approvalFor, describeDestination, ownMessage } from "../writing/destination.ts";
import type { Draft } from "../writing/layout.ts";
import { formatterFor } from "../writing/message-text.ts";
import { Original } from "../writing/original.ts";
import { AS_WRITTEN, isByApp, marked, withPlainFallback } from "../writing/send.ts";

export const edit = tool({
  name: "edit",
  effect: "change",
  alwaysAsks: ({ write }) => write.length === 0,
  description: "Replace your own message's text. New links become plain addresses.",
  input: { message: referenceText, text: markdownText },
  target: ({ message }) => message,
  async run({ message: given, text }, context) {
    const destination = await ownMessage(context, given);
    const { account, conversation, message } = destination;
    const format = await formatterFor(context, message);
    const [before, original] = [bodyOf(message, format), new Original(message, format)];
    const { drafts, urls, mentioned, unmatched } = await compose(
      context,
      Promise.resolve(destination),
      text,
      original,
    );
    // An edit has no switch against link previews, so only a link that the message had can be live.
    const unchanged = [...urls].filter((url) => original.urls.has(url));
    const withLinks = onlyDraft(drafts((url) => unchanged.includes(url)));

    const content = joined([mentioned, text, `It replaces:\n${before}`], "\n\n");
    const approval = await approvalFor(context, destination, "Edit a message in", content);
    const keepsLinks = approveEdit(context, approval, isByApp(message) ? unchanged : []);
    const draft = keepsLinks ? withLinks : onlyDraft(drafts(() => false));
    await withPlainFallback(context, draft, (blocks) =>
      account.call("chat.update", {
        channel: conversation.id,
        ts: message.ts,
        text: draft.text,
        // The mark tells a later edit that the person did not write these links.
        blocks: isByApp(message) ? marked(blocks) : blocks,
        ...AS_WRITTEN,
      }),
    );
    const asText = urls.size - (keepsLinks ? unchanged.length : 0);
    return joined([
      `Edited in ${await describeDestination(destination)}.`,
      mentioned,
      unmatched,
      asText > 0 && `${count(asText, "link")} went in as plain text, since an edit cannot turn previews off.`,
      "It was:",
      quoteMessage(before),
    ]);
  },
});

function onlyDraft([draft, overflow]: readonly Draft[]): Draft {
  if (!draft)
    throw new FerruleError("invalid", "The text is empty", "To remove the message, use slack_delete");
  if (!overflow) return draft;
  const fix = "Shorten it, put a table last, or post the rest as a reply";
  throw new FerruleError("too_large", "The text does not fit one message", fix);
}

/** Asks one question at most, and says whether the links that an app posted may stay live. */
function approveEdit(
  context: Context,
  approval: Approval & { to: Destination },
  links: readonly string[],
): boolean {
  const { action, content, to } = approval;
  const isAllowed = to.listed && (!to.public || context.rules.allowPublic);
  const warning =
    links.length > 0 && `These stay links, and Slack may fetch them for a preview:\n${links.join("\n")}`;
  if (!warning || !isAllowed) {
    context.approve({ action, content: joined([warning, content], "\n\n"), to });
    return true;
  }
  try {
    const otherwise = "If you decline, the edit is made with plain addresses.";
    context.approve({
      action: `Keep the links live: ${action}`,
      content: joined([warning, otherwise, content], "\n\n"),
    });
    return true;
  } catch (error) {
    if (isFerruleError(error, "denied")) return false;
    throw error;
  }
}
