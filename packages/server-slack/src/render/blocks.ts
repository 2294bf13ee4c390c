import type { Node } from "../api/types.ts";
import { fromMrkdwn } from "./mrkdwn.ts";
import type { Lookup } from "./names.ts";
import { address, joined, link, nodes, string, unescaped } from "./nodes.ts";
import { fromRichText } from "./rich-text.ts";

/** Where Block Kit keeps what people see, in the order that it is laid out. */
const CONTENT = [
  ...["title", "rich_text_title", "name", "label", "subtitle", "text", "body", "description", "fields"],
  ...["details", "output", "sources", "hero_image", "child_blocks", "elements", "tasks", "element", "hint"],
  ...["accessory", "actions", "rows", "items", "block", "chart", "series", "segments", "data"],
];

/** Blocks, elements and text objects as Markdown. */
export function fromBlocks(value: unknown, lookup: Lookup, separator = "\n"): string {
  if (typeof value === "string") return value;
  return joined(
    nodes(value).map((node) => fromNode(node, lookup)),
    separator,
  );
}

function fromNode(node: Node, lookup: Lookup): string {
  const show = (value: unknown, separator?: string) => fromBlocks(value, lookup, separator);
  const content = () => joined(CONTENT.map((field) => show(node[field])));
  switch (node.type) {
    case "rich_text":
      return fromRichText(node, lookup);
    case "mrkdwn":
      return fromMrkdwn(string(node.text), lookup);
    case "plain_text":
      return unescaped(string(node.text));
    case "markdown":
    case "raw_text":
    case "raw_number":
      return string(node.text ?? node.value);
    case "header":
      return `## ${show(node.text)}`;
    case "divider":
      return "---";
    case "context":
    case "actions":
      return show(node.elements, " ");
    case "section":
    case "card":
    case "carousel":
    case "container":
    case "input":
    case "layout":
    case "plan":
      return content();
    case "table":
    case "data_table":
      return joined([string(node.caption), table(node.rows, lookup)]);
    case "image": {
      const [file] = nodes(node.slack_file);
      const source = string(file?.id) || address(file?.url ?? node.image_url);
      return `[image: ${joined([show(node.title) || string(node.alt_text), source], " ")}]`;
    }
    case "video":
      return joined(
        [`[video: ${link(show(node.title), address(node.title_url))}]`, show(node.description)],
        " ",
      );
    case "button":
    case "workflow_button":
      return `[button: ${link(show(node.text), address(node.url))}]`;
    case "url":
      return link(string(node.text), address(node.url));
    case undefined:
      // A row of a layout, or a point in a chart.
      return joined([content(), typeof node.value === "number" && String(node.value)], ": ");
    default: {
      const chosen = show(node.initial_option ?? node.initial_options, ", ") || string(node.initial_date);
      const state =
        string(node.level ?? node.status) || chosen || show(node.options, ", ") || show(node.placeholder);
      return joined([`[${joined([string(node.type), state], ": ")}]`, content()], " ");
    }
  }
}

function table(rows: unknown, lookup: Lookup): string {
  const all = Array.isArray(rows) ? rows : [];
  return markdownTable(all.map((row) => [row].flat().map((cell) => fromBlocks(cell, lookup))));
}

export function markdownTable([head, ...body]: readonly string[][]): string {
  const line = (row: string[]) =>
    `|${row.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", "<br>")).join("|")}|`;
  return head ? [head, head.map(() => "-"), ...body].map(line).join("\n") : "";
}
