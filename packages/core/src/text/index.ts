export { type GlobOptions, globFilter, matchesWildcard, matchingPaths } from "./glob.ts";
export { type LineRange, parseRange, splitLines, splitRange } from "./lines.ts";
export {
  type MarkdownParser,
  type MarkdownToken,
  markdownBlocks,
  markdownParser,
  tokenTypesAt,
} from "./markdown.ts";
export { unknownName } from "./names.ts";
export { cleanProse } from "./quote.ts";
export { estimateTokens } from "./tokens.ts";
