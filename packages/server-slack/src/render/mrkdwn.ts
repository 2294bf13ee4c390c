import type { Lookup } from "./names.ts";
import { codeBlock, link, unescaped } from "./nodes.ts";

export function mention(sign: "@" | "#", id: string, lookup: Lookup, label = ""): string {
  if (sign === "#" && lookup.hides(id)) return `#${id}`;
  return sign + (lookup.name(id) ?? (label.replace(/^[@#]/, "") || id));
}

export function date(seconds: unknown, fallback: string, lookup: Lookup): string {
  const instant = Number(seconds) * 1000;
  return instant > 0 && instant < 1e14 ? lookup.dateTime(instant) : fallback;
}

function control(body: string, lookup: Lookup, inCode: boolean): string {
  const [target = "", ...rest] = body.split("|");
  const label = rest.join("|");
  const [sign, id] = [target[0], target.slice(1)];
  if (sign === "@" || sign === "#") return mention(sign, id, lookup, label);
  if (sign === "!") {
    const [command, value = ""] = id.split("^");
    if (command === "subteam") return mention("@", value, lookup, label);
    if (command === "date") return date(value, label, lookup);
    return /^(?:here|channel|everyone)$/.test(id) ? `@${id}` : label || `<${body}>`;
  }
  if (!/^[a-z][\w+.-]*:/i.test(target)) return `<${body}>`;
  return inCode ? label || target : link(label, target);
}

const CONTROL = /<([^<>\n]+)>/g;
const EMPHASIS = /<[^<>\n]+>|(?<![\p{L}\p{N}*~])([*~])(?![\s*~])([^*~\n]+)(?<!\s)\1(?![\p{L}\p{N}*~])/gu;

/** Slack's own markup as Markdown. Code keeps every character. */
export function fromMrkdwn(text: string, lookup: Lookup): string {
  const resolve = (part: string, inCode: boolean) =>
    unescaped(part.replace(CONTROL, (_, body: string) => control(body, lookup, inCode)));
  const parts = text.split(/(```[\s\S]+?```|`[^`\n]+`)/);
  const rendered = parts.map((part, index) => {
    if (index % 2 === 0) {
      const doubled = part.replace(EMPHASIS, (whole, mark?: string) => (mark ? mark + whole + mark : whole));
      return resolve(doubled, false);
    }
    if (!part.startsWith("```")) return resolve(part, true);
    const before =
      /[^\n]/.test(parts[index - 1]?.at(-1) ?? "") || (index > 1 && !parts[index - 1]) ? "\n" : "";
    const after = /^[^\n]/.test(parts[index + 1] ?? "") ? "\n" : "";
    return before + codeBlock(resolve(part.slice(3, -3), true)) + after;
  });
  return rendered.join("");
}
