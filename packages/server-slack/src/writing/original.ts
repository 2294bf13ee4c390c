import { escapeRegExp } from "@ferrule/core";
import type { Message, Node } from "../api/types.ts";
import type { Lookup } from "../render/names.ts";
import { address, link, nodes, string, unescaped } from "../render/nodes.ts";
import { fromRichText } from "../render/rich-text.ts";
import { type Inline, type InlineOptions, plain } from "./inline.ts";

const MRKDWN_ELEMENT =
  /<(?:([@#]|!subteam\^)(\w+)|!(here|channel|everyone)|([a-z][\w+.-]*:[^\s<>|]+))(?:\|([^<>\n]*))?>/gi;

/** The mentions and links of a message that is being edited. */
export class Original {
  readonly urls = new Set<string>();
  /** By the text that a reply shows for each: mentions, and links that show as a bare name such as example.com. */
  readonly #shownAs = new Map<string, Inline[]>();

  constructor(message: Message, lookup: Lookup) {
    for (const element of elementsOf(message)) {
      if (element.type === "link") this.urls.add(element.url);
      if (element.type === "link" && link(element.text, element.url) !== element.text) continue;
      const label = fromRichText({ elements: [{ elements: [element] }] }, lookup);
      if (label) this.#shownAs.set(label, [...(this.#shownAs.get(label) ?? []), element]);
    }
  }

  /** Gives options for one pass over the new text, which find what the message had before anything else. */
  keeping({ mentions: splitRest, isLive }: InlineOptions): InlineOptions {
    const labels = [...this.#shownAs.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
    if (labels.length === 0) return { mentions: splitRest, isLive };
    const pattern = new RegExp(
      String.raw`(?<![\p{L}\p{N}_/@#.-])(${labels.join("|")})(?![.-]?[\p{L}\p{N}_/@])`,
      "u",
    );
    // Two people can have one name, so each label's elements are used in their order.
    const unused = structuredClone(this.#shownAs);
    const mentions = (text: string) =>
      text.split(pattern).flatMap((part, index) => {
        const element = index % 2 === 1 && unused.get(part)?.shift();
        if (!element) return part ? splitRest(part) : [];
        return element.type !== "link" || isLive(element.url) ? element : plain(part);
      });
    return { mentions, isLive };
  }
}

function elementsOf({ blocks, text = "" }: Message): Inline[] {
  return blocks?.length ? blocks.flatMap(fromNode) : fromMarkup(text);
}

function fromNode(node: Node): Inline[] {
  switch (node.type) {
    case "user":
      return [{ type: "user", user_id: string(node.user_id) }];
    case "channel":
      return [{ type: "channel", channel_id: string(node.channel_id) }];
    case "usergroup":
      return [{ type: "usergroup", usergroup_id: string(node.usergroup_id) }];
    case "broadcast":
      return [{ type: "broadcast", range: string(node.range) }];
    case "mrkdwn":
      return fromMarkup(string(node.text));
    default:
      // Slack has several kinds of link, such as one to a message or a canvas.
      if (node.url)
        return [{ type: "link", url: address(node.url), text: string(node.text) || address(node.url) }];
      return [node.elements, node.text, node.fields, [node.rows].flat(2)].flatMap(nodes).flatMap(fromNode);
  }
}

function fromMarkup(text: string): Inline[] {
  return Array.from(text.matchAll(MRKDWN_ELEMENT), ([, sign, id = "", range, url = "", label]): Inline => {
    if (sign === "@") return { type: "user", user_id: id };
    if (sign === "#") return { type: "channel", channel_id: id };
    if (sign) return { type: "usergroup", usergroup_id: id };
    return range
      ? { type: "broadcast", range }
      : { type: "link", url: unescaped(url), text: unescaped(label || url) };
  });
}
