export { errorCode, fileError, missing } from "./errors.ts";
export { giveWay } from "./give-way.ts";
export { realPath, relativeInside } from "./paths.ts";
export type { Access } from "./policy.ts";
export { grantsPowers, isSecretPath } from "./protection.ts";
export { ripgrep, runRipgrep, walk } from "./walk.ts";
export { watchPlace } from "./watch.ts";
export { type Opened, type Place, Whitelist, type WhitelistOptions } from "./whitelist.ts";
export {
  appendToFile,
  changedMeanwhile,
  copyPermissions,
  createFile,
  refuseHardLinks,
  renamePatiently,
  renameWithoutReplacing,
  replaceFile,
} from "./write.ts";
