// What a tool author needs, and nothing else. Every name here is in the README, and is kept working.

/**
 * Zod, for the schemas of arguments and of a service's answers.
 * @example
 * const input = { id: z.number().int(), note: z.string().optional() };
 */
export * as z from "zod";
export type { Account, OAuthService } from "./define/account.ts";
export type { Approval, Call, Environment, Host } from "./define/context.ts";
export { embed } from "./define/prompt.ts";
export type { ResourceLink } from "./define/resource.ts";
export { define, type ServerDefinition } from "./define/server.ts";
export {
  type Setting,
  type Settings,
  type SettingValues,
  setting,
  writeSettings,
} from "./define/settings.ts";
export type { Effect } from "./define/tool.ts";
export { type ErrorKind, FerruleError, isFerruleError } from "./errors/error.ts";
export { loadNative } from "./errors/native.ts";
export { early, once, unless } from "./errors/promises.ts";
export { batch, parts, remember, under } from "./paging/combine.ts";
export type { Position } from "./paging/cursor.ts";
export { lines, matchingLines } from "./paging/lines.ts";
export { jsonList, page } from "./paging/lists.ts";
export type { LeftOut } from "./paging/omissions.ts";
export { attach, type Entry, type Page, type Reply, stream, typed, type View } from "./paging/page.ts";
export { type Chunk, pageUpstream } from "./paging/upstream.ts";
export type { Destination } from "./policy/writes.ts";
export { main, serve } from "./serve/main.ts";
export { withoutAccents } from "./text/accents.ts";
export { byteSize, checkSize, clip, count } from "./text/format.ts";
export { escapeRegExp } from "./text/pattern.ts";
export { exactName, oneLine, parseName, quote, quoteVerbatim } from "./text/quote.ts";
export { isLoopback, serviceUrl } from "./upstream/address.ts";
export { jsonApi, route } from "./upstream/api.ts";
export { type Fetch, type UpstreamOptions, upstreamFetch } from "./upstream/fetch.ts";
