// For the CLI and the servers in this repository. It promises nothing: any release may change it.
export { createApp } from "../call/app.ts";
export type { Mount } from "../call/mount.ts";
export { readEnv, resolveSettings } from "../call/settings.ts";
export { checkNames, toolName } from "../define/names.ts";
export { flagOf } from "../define/settings.ts";
export { withDeadline } from "../errors/deadline.ts";
export { toFerruleError } from "../errors/error.ts";
export { Masker } from "../errors/masker.ts";
export { fingerprint, staleCursor } from "../paging/cursor.ts";
export { entriesOf } from "../paging/page.ts";
export { helpText, parseFlags, usageOf } from "../serve/flags.ts";
export { type CommonSettings, commonSettings } from "../serve/options.ts";
export { LONG_LINE, numberLine, pastTheEnd } from "../text/lines.ts";
export { lineMatcher } from "../text/pattern.ts";
export { rateLimited, retryAfterSeconds } from "../upstream/fetch.ts";
