import { byteSize, clip, oneLine } from "@ferrule/core";
import type { Message, Node, SlackFile } from "../api/types.ts";
import { fromBlocks } from "./blocks.ts";
import { fromMrkdwn } from "./mrkdwn.ts";
import type { Lookup } from "./names.ts";
import { joined, link, nodes, prefixed, string } from "./nodes.ts";

/** Everything that a person would see in a message, as Markdown that is not yet marked as data. */
export function bodyOf(message: Partial<Message>, lookup: Lookup): string {
  const blocks = fromBlocks(message.blocks, lookup);
  // Beside blocks, `text` is a fallback: it is needed only where they have nothing but stand-ins.
  const isReadable = blocks.replace(/^\[\w+\]$/gm, "").trim() !== "";
  const main = joined([blocks, !isReadable && fromMrkdwn(message.text ?? "", lookup)]);
  return joined([
    main,
    ...nodes(message.attachments).map((item) => prefixed("| ", attachment(item, main, lookup))),
    ...(message.files ?? []).map(fileLine),
  ]);
}

function attachment(item: Node, main: string, lookup: Lookup): string {
  // Slack copies a forwarded or linked message into the one that points to it.
  const isShared = item.is_msg_unfurl || item.is_share || item.message_blocks;
  if (isShared && lookup.hides(string(item.channel_id)))
    return "[a message from a conversation that is not allowed here]";
  const text = (value: unknown) => fromMrkdwn(string(value), lookup);
  const unlessShown = (url: unknown) => (main.includes(string(url)) ? "" : string(url));
  const shared = nodes(item.message_blocks).flatMap(({ message }) => nodes(nodes(message)[0]?.blocks));
  const content = joined([
    text(item.pretext),
    link(text(item.author_name), item.is_msg_unfurl ? unlessShown(item.from_url) : ""),
    link(text(item.title), unlessShown(item.title_link)),
    fromBlocks(shared, lookup) || text(item.text),
    ...nodes(item.fields).map(({ title, value }) => joined([text(title), text(value)], ": ")),
    fromBlocks(item.blocks, lookup),
    ...nodes(item.files).map((file) => fileLine(file as SlackFile)),
    ...nodes(item.actions).map((action) => `[button: ${link(text(action.text), string(action.url))}]`),
    text(item.footer),
  ]);
  const hasImage = !!item.image_url && !item.from_url;
  return joined([content || text(item.fallback), hasImage && `[image: ${string(item.image_url)}]`]);
}

/** Slack shows the first words of a voice or video clip below it. */
function fileLine(file: SlackFile): string {
  const spoken = file.transcription?.preview?.content;
  return joined([`[file ${describeFile(file)}]`, spoken && `Transcript starts: ${spoken}`], " ");
}

export function describeFile({ id, name, title, size, mode }: SlackFile): string {
  if (mode === "tombstone") return "deleted";
  if (mode === "hidden_by_limit") return "hidden by the workspace's plan";
  const label = clip(oneLine(joined([name, title !== name && title && `"${title}"`], " ")), 200);
  return joined([joined([id, label], " "), !!size && byteSize(size)], ", ");
}
