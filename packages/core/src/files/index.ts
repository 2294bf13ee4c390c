export { Masker } from "../errors/masker.ts";
export { SEARCH_PARTS } from "./native-parts.ts";
export type { Access } from "./policy.ts";
export { reportSkipped, type Skipped, walk } from "./walk.ts";
export {
  type NamedPath,
  type Opened,
  type Place,
  type Walked,
  Whitelist,
  type WhitelistOptions,
} from "./whitelist.ts";
