export * as z from "zod";
export { createApp } from "./call/app.ts";
export type { Mount } from "./call/runtime.ts";
export { readEnv, resolveSettings } from "./call/settings.ts";
export type { Approval, Call, Environment, Host } from "./define/context.ts";
export { checkNames, toolName } from "./define/names.ts";
export { embed } from "./define/prompt.ts";
export type { ResourceLink } from "./define/resource.ts";
export { define, type ServerDefinition } from "./define/server.ts";
export { flagOf, type Setting, type Settings, type SettingValues, setting } from "./define/settings.ts";
export type { Effect } from "./define/tool.ts";
export { withoutAccents } from "./reply/accents.ts";
export { fingerprint, type Position, staleCursor } from "./reply/cursor.ts";
export { withDeadline } from "./reply/deadline.ts";
export { checkSize, type ErrorKind, FerruleError, isFerruleError, toFerruleError } from "./reply/error.ts";
export { byteSize, clip, count } from "./reply/format.ts";
export {
  type LineRange,
  LONG_LINE,
  lines,
  numberLine,
  parseRange,
  pastTheEnd,
  splitLines,
  splitRange,
} from "./reply/lines.ts";
export { jsonList, page } from "./reply/lists.ts";
export {
  attach,
  type Entry,
  entriesOf,
  type Page,
  type Reply,
  stream,
  typed,
  type View,
} from "./reply/page.ts";
export { escapeRegExp, lineMatcher, matchingLines } from "./reply/pattern.ts";
export { early, once, unless } from "./reply/promises.ts";
export { batch, parts, under } from "./reply/sequence.ts";
export { estimateTokens } from "./reply/tokens.ts";
export { cleanProse, exactName, oneLine, parseName, quote, quoteVerbatim } from "./reply/untrusted.ts";
export { type Chunk, pageUpstream } from "./reply/upstream-pages.ts";
export { helpText, parseFlags, usageOf } from "./serve/flags.ts";
export { main, serve } from "./serve/main.ts";
export { type CommonSettings, commonSettings } from "./serve/options.ts";
export { isLoopback, serviceUrl } from "./upstream/address.ts";
export { jsonApi, route } from "./upstream/api.ts";
export {
  type Fetch,
  rateLimited,
  retryAfterSeconds,
  type UpstreamOptions,
  upstreamFetch,
} from "./upstream/fetch.ts";
