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
  readonly #shownAs = new Map<string, Inline>();

  constructor(message: Message, lookup: Lookup) {
    for (const element of elementsOf(message)) {
      if (element.type === "link") {
        this.urls.add(element.url);
        if (link(element.text, element.url) === element.text) this.#shownAs.set(element.text, element);
      } else this.#shownAs.set(fromRichText({ elements: [{ elements: [element] }] }, lookup), element);
    }
  }

  /** Splits prose into what the message already had, and the rest, which is split as in a new message. */
  split(text: string, { mentions: splitRest, isLive }: InlineOptions): Inline[] {
    const labels = [...this.#shownAs.keys()].filter(Boolean).sort((a, b) => b.length - a.length);
    if (labels.length === 0) return splitRest(text);
    const pattern = String.raw`(?<![\p{L}\p{N}_/@#.-])(${labels.map(escapeRegExp).join("|")})(?![.-]?[\p{L}\p{N}_/@])`;
    return text.split(new RegExp(pattern, "u")).flatMap((part, index) => {
      const element = index % 2 === 1 && this.#shownAs.get(part);
      if (!element) return part ? splitRest(part) : [];
      return element.type !== "link" || isLive(element.url) ? element : plain(part);
    });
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
