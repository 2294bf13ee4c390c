import { CODE_SPAN, mapProse } from "./markdown.ts";

const BRACES = /\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,2000}\}){0,4000}\}){0,8000}\}/.source;
const SYNTAX = new RegExp(
  [
    CODE_SPAN.source,
    /^(?:import\s+(?:["'{*]|[\w$]+(?:,|\s+from\s))|export\s+(?:const|let|default|function|async|[{*])).*(?:\n.+)*/
      .source,
    /\{\/\*(?! ?#)[\s\S]{0,2000}?\*\/\}/.source,
    `(?<!\\\\)</?[A-Za-z][\\w.]*(\\s(?:"[^"]{0,2000}"|'[^']{0,2000}'|${BRACES}|[^<>"'{]){0,2000})?/?>`,
  ].join("|"),
  "gm",
);
const READABLE_ATTRIBUTE = /\s(?:title|label|name|description|alt|path|type|default)="([^"]*)"/g;

/** MDX without imports, exports, comments and tags. What a tag shows its reader, such as a title, stays. */
export function withoutJsx(mdx: string): string {
  const shown = (attributes = "") =>
    [...attributes.matchAll(READABLE_ATTRIBUTE)].map(([, value]) => `${value} `).join("");
  return mapProse(mdx, (prose) =>
    prose
      .replace(SYNTAX, (_, code?: string, attributes?: string) => code ?? shown(attributes))
      .replace(/^[ \t]+$/gm, "")
      .replace(/\n{3,}/g, "\n\n"),
  );
}
