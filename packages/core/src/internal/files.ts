// For the CLI and the servers in this repository. It promises nothing: any release may change it.

export { findExact, viewFor } from "../edit/apply.ts";
export { type Editable, editable } from "../edit/editable.ts";
export { commonPrefix } from "../edit/hunks.ts";
export type { Splice } from "../edit/splice.ts";
export { checkChangeSize, lineNumbers, type TextView, viewOf } from "../edit/view.ts";
export { CREDENTIAL_START, MAX_CREDENTIAL_LENGTH } from "../errors/credentials.ts";
export { readAttributes } from "../files/attributes.ts";
export { errorCode, fileError, missing } from "../files/errors.ts";
export { yieldToEventLoop } from "../files/event-loop.ts";
export { isLocked, withLocks, withPathsLocked } from "../files/lock.ts";
export { homeFolder, realPath, relativeInside, storedPath } from "../files/paths.ts";
export { grantsPowers, isSecretPath } from "../files/protection.ts";
export { ripgrep, runRipgrep } from "../files/ripgrep.ts";
export { watchPlace } from "../files/watch.ts";
export {
  appendToFile,
  changedMeanwhile,
  checkReplaceable,
  createFile,
  fileTime,
  type Metadata,
  renameWithoutReplacing,
  renameWithRetry,
  replaceFile,
  type StagedFile,
  setMetadata,
  stageFile,
  truncateFile,
} from "../files/write.ts";
