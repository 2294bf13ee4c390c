import { clip, FerruleError, z } from "@ferrule/core";
import { isSlackError } from "../api/errors.ts";
import { tool } from "../define.ts";
import { referenceText } from "../directory/reference.ts";
import { quoteMessage } from "../render/formatter.ts";
import { approvalFor, describeDestination, messageDestination } from "../writing/destination.ts";
import { messageText } from "../writing/message-text.ts";

/** Slack takes names alone. These are the pictures that people usually react with. */
const NAMES = new Map(
  Object.entries({
    "👍": "+1",
    "👎": "-1",
    "👀": "eyes",
    "✅": "white_check_mark",
    "❌": "x",
    "🎉": "tada",
    "❤": "heart",
    "🙏": "pray",
    "🚀": "rocket",
    "🔥": "fire",
    "👏": "clap",
    "🙌": "raised_hands",
    "😂": "joy",
    "💯": "100",
  }),
);

function emojiName(given: string): string {
  const name = NAMES.get(given.replace("\ufe0f", "")) ?? given.replace(/^:|:$/g, "").toLowerCase();
  if (/^[\p{L}\p{N}_+'-]+(?:::skin-tone-[2-6])?$/u.test(name)) return name;
  throw new FerruleError("invalid", `${given} is not an emoji's name`, "Give one such as thumbsup or eyes");
}

export const react = tool({
  name: "react",
  effect: "add",
  alwaysAsks: ({ write }) => write.length === 0,
  description: "Add or remove an emoji reaction.",
  input: { message: referenceText, emoji: z.string().trim().min(1).max(120), remove: z.boolean().optional() },
  target: ({ message }) => message,
  async run({ message: given, emoji, remove }, context) {
    const name = emojiName(emoji);
    const destination = await messageDestination(context, given, "reactions:write");
    const { account, conversation, message } = destination;
    const act = remove ? `Remove :${name}: from a message in` : `React with :${name}: to a message in`;
    context.approve(
      await approvalFor(
        context,
        destination,
        act,
        quoteMessage(clip(await messageText(context, message), 500)),
      ),
    );
    const args = { channel: conversation.id, timestamp: message.ts, name };
    const outcome = await account.call(remove ? "reactions.remove" : "reactions.add", args).then(
      () => (remove ? "Removed" : "Added"),
      (error) => {
        if (!isSlackError(error, "already_reacted", "no_reaction")) throw error;
        return remove ? "There was no" : "There already was";
      },
    );
    return `${outcome} :${name}: in ${await describeDestination(destination)}.`;
  },
});
