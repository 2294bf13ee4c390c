import type { Node } from "../api/types.ts";

// Readers for fields whose shape depends on the app that wrote them.

export function nodes(value: unknown): Node[] {
  return [value].flat().filter((item): item is Node => typeof item === "object" && item !== null);
}

export function string(value: unknown): string {
  return typeof value === "string" || typeof value === "number" ? String(value) : "";
}

export function joined(parts: readonly (string | false | undefined)[], separator = "\n"): string {
  return parts.filter(Boolean).join(separator);
}

export function link(label: string, url: string): string {
  if (!url || !label) return url || label;
  // Slack adds the scheme to what was typed as example.com or ana@example.com.
  return url === label || url.replace(/^(?:https?:\/\/|mailto:|tel:)/, "") === label
    ? label
    : `[${label}](${url})`;
}

/** A run of backticks that the code itself does not hold. */
export function fenceFor(code: string, least: number): string {
  let longest = least - 1;
  for (const [run] of code.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(longest + 1);
}

export function codeBlock(code: string, language = ""): string {
  const fence = fenceFor(code, 3);
  return `${fence}${language}\n${code.replace(/^\n|\n$/g, "")}\n${fence}`;
}

export function prefixed(prefix: string, text: string): string {
  return text && prefix + text.replaceAll("\n", `\n${prefix}`);
}

const ENTITIES: Readonly<Record<string, string>> = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

export function unescaped(text: string): string {
  return text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] as string);
}

/** Reads a field that holds a URL. Slack escapes `&` in those too. */
export const address = (value: unknown) => unescaped(string(value));

export function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
