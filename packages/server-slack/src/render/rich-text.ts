import type { Node } from "../api/types.ts";
import { date, mention } from "./mrkdwn.ts";
import type { Lookup } from "./names.ts";
import { address, codeBlock, fenceFor, joined, link, nodes, prefixed, string } from "./nodes.ts";

const MAX_INDENT = 8;

export function fromRichText(block: Node, lookup: Lookup): string {
  return joined(nodes(block.elements).map((part) => section(part, lookup).replace(/\n$/, "")));
}

function section(part: Node, lookup: Lookup): string {
  const border = part.border ? "> " : "";
  switch (part.type) {
    case "rich_text_list": {
      const indent = "   ".repeat(Math.max(0, Math.min(MAX_INDENT, Number(part.indent) || 0)));
      const items = nodes(part.elements).map((item, index) => {
        const marker = part.style === "ordered" ? `${(Number(part.offset) || 0) + index + 1}. ` : "- ";
        return indent + marker + inline(item, lookup).replaceAll("\n", `\n${indent}  `);
      });
      return prefixed(border, items.join("\n"));
    }
    case "rich_text_preformatted": {
      const code = nodes(part.elements).map((item) => string(item.text) || element(item, lookup));
      return prefixed(border, codeBlock(code.join(""), string(part.language)));
    }
    case "rich_text_quote":
      return prefixed("> ", inline(part, lookup).trimEnd());
    default:
      return inline(part, lookup);
  }
}

/** Neighbours of one style share their marks, so that a bold phrase with a link in it stays one phrase. */
function inline(parent: Node, lookup: Lookup): string {
  const runs: { marks: string; code: boolean; text: string }[] = [];
  for (const item of nodes(parent.elements)) {
    const [style] = nodes(item.style);
    const marks = joined([!!style?.strike && "~~", !!style?.bold && "**", !!style?.italic && "_"], "");
    const code = !!style?.code;
    const last = runs.at(-1);
    if (last?.marks === marks && last.code === code) last.text += element(item, lookup);
    else runs.push({ marks, code, text: element(item, lookup) });
  }
  return runs.map(({ marks, code, text }) => wrap(code ? codeSpan(text) : text, marks)).join("");
}

function codeSpan(code: string): string {
  const fence = fenceFor(code, 1);
  return fence.length > 1 ? `${fence} ${code} ${fence}` : fence + code + fence;
}

function wrap(text: string, marks: string): string {
  const core = text.trim();
  if (!marks || !core) return text;
  const start = text.indexOf(core);
  return (
    text.slice(0, start) + marks + core + [...marks].reverse().join("") + text.slice(start + core.length)
  );
}

function element(item: Node, lookup: Lookup): string {
  switch (item.type) {
    case "text":
      return string(item.text);
    case "user":
    case "canvas_user_mention":
      return mention("@", string(item.user_id), lookup);
    case "usergroup":
      return mention("@", string(item.usergroup_id), lookup);
    case "channel":
      return mention("#", string(item.channel_id), lookup);
    case "broadcast":
      return `@${string(item.range)}`;
    case "emoji":
      return emoji(item);
    case "date":
      return date(item.timestamp, string(item.fallback), lookup);
    default: {
      const label = string(item.text ?? item.label ?? item.value);
      return link(label, address(item.url)) || `[${joined([item.type, string(item.file_id)], " ")}]`;
    }
  }
}

function emoji({ name, unicode }: Node): string {
  if (!/^1?[\da-f]{4}(?:-1?[\da-f]{4}){0,15}$/.test(string(unicode))) return `:${string(name)}:`;
  const points = string(unicode).split("-");
  return String.fromCodePoint(...points.map((point) => Number.parseInt(point, 16)));
}
