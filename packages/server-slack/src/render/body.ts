import { byteSize, clip, oneLine } from "@ferrule/core";
import type { Message, Node, SlackFile } from "../api/types.ts";
import { fromBlocks } from "./blocks.ts";
import { fromMrkdwn } from "./mrkdwn.ts";
import { HUDDLE_NAMES, type Lookup, listNames } from "./names.ts";
import { address, joined, link, nodes, prefixed, string } from "./nodes.ts";

const PREVIEW = 300;

/** Everything that a person would see in a message, as Markdown that is not yet marked as data. */
export function bodyOf(message: Partial<Message>, lookup: Lookup): string {
  const blocks = fromBlocks(message.blocks, lookup);
  // Beside blocks, `text` is a fallback: it is needed only where they have nothing but stand-ins.
  const isReadable = blocks.replace(/^\[\w+\]$/gm, "").trim() !== "";
  const main = joined([blocks, !isReadable && fromMrkdwn(message.text ?? "", lookup)]);
  return joined([
    main,
    huddle(message, lookup),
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
  const unlessShown = (url: unknown) => (main.includes(address(url)) ? "" : address(url));
  const shared = nodes(item.message_blocks).flatMap(({ message }) => nodes(nodes(message)[0]?.blocks));
  const content = joined([
    text(item.pretext),
    link(text(item.author_name), item.is_msg_unfurl ? unlessShown(item.from_url) : ""),
    link(text(item.title), unlessShown(item.title_link)),
    fromBlocks(shared, lookup) || text(item.text),
    ...nodes(item.fields).map(({ title, value }) => joined([text(title), text(value)], ": ")),
    fromBlocks(item.blocks, lookup),
    ...nodes(item.files).map((file) => fileLine(file as SlackFile)),
    ...nodes(item.actions).map((action) => `[button: ${link(text(action.text), address(action.url))}]`),
    text(item.footer),
  ]);
  const hasImage = !!item.image_url && !item.from_url;
  // An alert's colour is often all that says whether it fired or cleared.
  const color = !isShared && !item.from_url && string(item.color);
  return joined([
    content || text(item.fallback),
    color && `[color: ${color}]`,
    hasImage && `[image: ${address(item.image_url)}]`,
  ]);
}

function huddle({ room }: Partial<Message>, lookup: Lookup): string {
  if (!room) return "";
  const { participant_history: people = [], date_start: start = 0, date_end: end } = room;
  const length = end ? `${Math.max(1, Math.round((end - start) / 60))} min` : "going on";
  return `[huddle, ${joined([length, listNames(people, HUDDLE_NAMES, lookup)], ": ")}]`;
}

/** Writes a file with the preview that Slack shows of a clip, an e-mail or a snippet. */
function fileLine(file: SlackFile): string {
  const { transcription, from = [], preview_plain_text: mail, mode } = file;
  const spoken = transcription?.preview?.content;
  const sender = joined([from[0]?.name, from[0]?.address], " ");
  const preview = mail || (mode === "snippet" && file.preview);
  return joined([
    joined(
      [`[file ${describeFile(file)}]`, sender && `From ${sender}`, spoken && `Transcript starts: ${spoken}`],
      " ",
    ),
    preview && prefixed("| ", `Starts: ${clip(preview.trim(), PREVIEW)}`),
  ]);
}

export function describeFile({ id, name, title, size, mode }: SlackFile): string {
  if (mode === "tombstone") return "deleted";
  if (mode === "hidden_by_limit") return "hidden by the workspace's plan";
  const label = clip(oneLine(joined([name, title !== name && title && `"${title}"`], " ")), 200);
  return joined([joined([id, label], " "), !!size && byteSize(size)], ", ");
}
