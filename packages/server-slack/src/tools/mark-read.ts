import { batch, early, FerruleError, z } from "@ferrule/core";
import { endOfTime, isReply, microsOf } from "../api/timestamps.ts";
import { type Context, tool } from "../define.ts";
import { describe } from "../directory/conversation.ts";
import { fetchMessage, fetchPage } from "../directory/messages.ts";
import { confine, refuseIfShared } from "../directory/policy.ts";
import { parseReference, referenceText } from "../directory/reference.ts";
import { resolve } from "../directory/resolve.ts";
import { emptyPagesError } from "../reading/scan.ts";
import { policyEntry } from "../writing/destination.ts";

export const markRead = tool({
  name: "mark_read",
  effect: "change",
  alwaysAsks: ({ write }) => write.length === 0,
  description: "Mark conversations read, or up to a ref.",
  input: { targets: z.array(referenceText).min(1).max(50) },
  target: ({ targets }) => targets,
  async run({ targets }, context) {
    refuseIfShared(context, "Marking as read");
    const [account] = context.accounts;
    if (account.role !== "user")
      throw new FerruleError(
        "auth",
        "A bot token cannot mark anything as read for you",
        "Set SLACK_USER_TOKEN",
      );
    const plans = new Map(targets.map((target) => [target, early(plan(context, target))]));
    const settled = await Promise.allSettled(plans.values());
    const moves = settled.flatMap((result) =>
      result.status === "fulfilled" && result.value.ts ? result.value : [],
    );
    if (moves.length > 0) {
      const to = moves.map(({ conversation }) => policyEntry(context, conversation));
      // Nobody else sees a read position, so no conversation counts as public.
      context.approve({
        action: `Mark as read: ${moves.map(({ label }) => label).join(", ")}`,
        to: await Promise.all(to),
      });
    }
    const mark = async (target: string) => {
      const { conversation, ts, label } = await (plans.get(target) as ReturnType<typeof plan>);
      const isPassed = moves.some(
        (other) => other.conversation.id === conversation.id && `${other.ts}` > `${ts}`,
      );
      if (!ts) return `Already read: ${label}`;
      if (!isPassed) await account.call("conversations.mark", { channel: conversation.id, ts });
      return `Marked as read: ${label}`;
    };
    return batch([...plans.keys()], mark, { noun: "target" });
  },
});

/** Finds the message to mark. There is none if the read position would not move forward. */
async function plan(context: Context, target: string) {
  const reference = parseReference(target);
  const found = await resolve(context, reference);
  const span = { from: 0, before: endOfTime(), limit: 1 };
  const [conversation, message] = await Promise.all([
    context.accounts[0]
      .conversation(found.id, { fresh: true })
      .then((fresh) => confine(context, fresh, reference.given)),
    reference.ts
      ? fetchMessage(context, found, reference.ts)
      : fetchPage(context, found, span).then(
          ({ messages, next }) => messages.at(-1) ?? (next ? Promise.reject(emptyPagesError()) : undefined),
        ),
  ]);
  const title = await describe(context, conversation);
  if (reference.ts && message && isReply(message) && message.subtype !== "thread_broadcast") {
    const fix = `Give the conversation, ${title}, to mark its other messages`;
    throw new FerruleError("invalid", "Slack has no method that marks a thread as read", fix);
  }
  const isAhead = message && microsOf(message.ts) > microsOf(conversation.lastRead ?? "0");
  return {
    conversation,
    ts: isAhead ? message.ts : undefined,
    label: reference.ts ? `${title} up to ${reference.given}` : title,
  };
}
