import { FerruleError, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { refuseIfShared } from "../directory/policy.ts";
import { permalink, referenceText, refOf } from "../directory/reference.ts";
import { joined } from "../render/nodes.ts";
import { attachmentInput, loadAttachment } from "../writing/attachment.ts";
import { compose, markdownText } from "../writing/compose.ts";
import { approvalFor, describeDestination, destinationOf, opened } from "../writing/destination.ts";
import { parseSendTime } from "../writing/schedule.ts";
import { partialPostError, postMessage, share, upload } from "../writing/send.ts";

export const post = tool({
  name: "post",
  effect: "add",
  alwaysAsks: ({ write }) => write.length === 0,
  description: "Post Markdown. @name and #channel become mentions; @here does not.",
  input: {
    to: referenceText.describe("#channel, @person, or a ref to reply in its thread"),
    text: markdownText,
    file: attachmentInput.optional(),
    at: z.string().max(100).optional().describe("Schedule: 2h, monday 9:00"),
  },
  target: ({ to, file }) => (file?.path ? [to, file.path] : to),
  async run({ to, text, file: givenFile, at }, context) {
    if (at && givenFile)
      throw new FerruleError("invalid", "Slack cannot schedule a file", "Post the file now, or leave it out");
    const finding = destinationOf(context, to);
    const [destination, { mentioned, unmatched, ...composed }, file, time] = await Promise.all([
      finding,
      compose(context, finding, text),
      givenFile && loadAttachment(context, givenFile),
      at ? parseSendTime(context, at) : undefined,
    ]);
    const drafts = composed.drafts(() => true);
    if (drafts.length === 0 && !file)
      throw new FerruleError("invalid", "The text is empty", "Give text or a file");
    const { account, message } = destination;
    // It could not be listed or cancelled.
    if (time && account.role === "user") refuseIfShared(context, "Scheduling");
    const threadTs = message && (message.thread_ts ?? message.ts);
    const { url } = await account.identity();
    const act = threadTs ? `Reply to ${permalink(url, destination.conversation, threadTs)} in` : "Post to";
    const shown = joined([time && `Scheduled for ${time.asked}`, mentioned, text, file?.summary], "\n\n");
    context.approve(await approvalFor(context, destination, act, shown));
    const where = await describeDestination(destination);

    const fileId = file && (await upload(account, file, context.signal));
    const conversation = await opened(destination);
    const address = { account, channel: conversation.id, threadTs };
    const posted: string[] = [];
    const refs = () => (time ? posted : posted.map((ts) => refOf(conversation, ts)));
    try {
      for (const [index, draft] of drafts.entries()) {
        context.signal.throwIfAborted();
        // A second apart, so that the parts of a scheduled text arrive in order.
        posted.push(await postMessage(context, address, draft, time && time.seconds + index));
      }
      if (file && fileId) await share(address, fileId, file.name);
    } catch (error) {
      throw partialPostError(error, refs(), drafts.length, !!time);
    }
    const sent = joined([...refs(), fileId && `file ${fileId}`], ", ");
    if (time)
      return joined([
        `Scheduled for ${time.label} in ${where}: ${sent}. slack_delete cancels it.`,
        mentioned,
        unmatched,
      ]);
    const link = posted[0] && permalink(url, conversation, posted[0], threadTs);
    return joined([`${threadTs ? "Replied in" : "Posted to"} ${where}: ${sent}`, link, mentioned, unmatched]);
  },
});
