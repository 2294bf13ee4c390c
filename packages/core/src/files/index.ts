export type { Access } from "./policy.ts";
export { walk } from "./walk.ts";
export { type Opened, type Place, Whitelist, type WhitelistOptions } from "./whitelist.ts";
