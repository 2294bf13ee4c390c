import { count } from "@ferrule/core";
import type { Context } from "../define.ts";

const EXCERPT = 600;

/** Cuts a long message to the part around the first of `words` that it holds. */
export function excerpt(context: Context, body: string, words: readonly string[], length = EXCERPT) {
  if (body.length <= length) return { body, note: "" };
  context.leftOut("the rest of long messages", "to keep this short", "slack_read takes their refs");
  const lower = body.toLowerCase();
  const at =
    words.map((word) => (word ? lower.indexOf(word.toLowerCase()) : -1)).find((index) => index >= 0) ?? 0;
  const start = Math.max(0, Math.min(Math.floor(at - length / 3), body.length - length));
  const part = body.slice(start, start + length).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return {
    body: `${start > 0 ? "…" : ""}${part}${start + length < body.length ? "…" : ""}`,
    note: `part of ${count(body.length, "character")}`,
  };
}
