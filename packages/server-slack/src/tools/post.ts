import { FerruleError, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { permalink, referenceText, refOf } from "../directory/reference.ts";
import { joined } from "../render/nodes.ts";
import { compose, markdownText } from "../writing/compose.ts";
import { approveWrite, describeDestination, destinationOf, opened } from "../writing/destination.ts";
import { partialPostError, postMessage, share, upload } from "../writing/send.ts";

const attachment = z.strictObject({
  name: z
    .string()
    .regex(/^[^/\\\p{Cc}]{1,255}$/u, "must be a file name, without folders")
    .meta({ pattern: undefined }),
  content: z.string().min(1).max(1_000_000),
});

export const post = tool({
  name: "post",
  effect: "add",
  description:
    "Post Markdown, with an optional text file. @name and #channel become mentions; @here does not.",
  input: {
    to: referenceText.describe("#channel, @person, or a ref or permalink to reply in its thread"),
    text: markdownText,
    file: attachment.optional(),
  },
  target: ({ to }) => to,
  async run({ to, text, file }, context) {
    const finding = destinationOf(context, to);
    const [destination, { drafts, mentioned, unmatched }] = await Promise.all([
      finding,
      compose(context, finding, text, { links: true }),
    ]);
    if (drafts.length === 0 && !file)
      throw new FerruleError("invalid", "The text is empty", "Give text or a file");
    const { account, message } = destination;
    const threadTs = message && (message.thread_ts ?? message.ts);
    const { url } = await account.identity();
    const act = threadTs ? `Reply to ${permalink(url, destination.conversation, threadTs)} in` : "Post to";
    const shown = joined([text, mentioned, file && `File ${file.name}:\n${file.content}`], "\n\n");
    await approveWrite(context, destination, act, shown);
    const where = await describeDestination(destination);

    const fileId = file && (await upload(account, file.name, file.content, context.signal));
    const conversation = await opened(destination);
    const address = { account, channel: conversation.id, threadTs };
    const posted: string[] = [];
    const refs = () => posted.map((ts) => refOf(conversation, ts));
    try {
      for (const draft of drafts) {
        context.signal.throwIfAborted();
        posted.push(await postMessage(address, draft));
      }
      if (file && fileId) await share(address, fileId, file.name);
    } catch (error) {
      throw partialPostError(error, refs(), drafts.length);
    }
    const sent = joined([...refs(), fileId && `file ${fileId}`], ", ");
    const link = posted[0] && permalink(url, conversation, posted[0], threadTs);
    return joined([`${threadTs ? "Replied in" : "Posted to"} ${where}: ${sent}`, link, mentioned, unmatched]);
  },
});
