import type { NativeParts } from "../errors/native.ts";
import { readAttributes } from "./attributes.ts";
import { runRipgrep } from "./ripgrep.ts";

/** What listing and searching need. */
export const SEARCH_PARTS: NativeParts = {
  async ripgrep() {
    for await (const _ of runRipgrep(["--version"], {}));
  },
};

/** What replacing a file needs. Windows has no extended attributes. */
export const WRITE_PARTS: NativeParts =
  process.platform === "win32" ? {} : { xattr: () => readAttributes(process.execPath) };
