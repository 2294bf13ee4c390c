// Linux can say what a descriptor really is, and reach a folder's entries through its descriptor. Both
// together keep a folder that is swapped for a link from leading anywhere else.
import { constants, existsSync, readlinkSync } from "node:fs";

const HAS_DESCRIPTOR_PATHS = process.platform === "linux" && existsSync("/proc/self/fd");

// macOS refuses a link in any part of the path with this flag, which Node does not name.
const O_NOFOLLOW_ANY = 0x2000_0000;
const NO_LINKS = process.platform === "darwin" ? O_NOFOLLOW_ANY : (constants.O_NOFOLLOW ?? 0);
export const READ_FLAGS = constants.O_RDONLY | NO_LINKS | (constants.O_NONBLOCK ?? 0);

/** A path that leads to what `fd` holds, whatever happens to `path` meanwhile. */
export function anchored(fd: number, path: string): string {
  return HAS_DESCRIPTOR_PATHS ? `/proc/self/fd/${fd}` : path;
}

/** Where the file that was opened as `path` really is. */
export function openedPath(fd: number, path: string): string {
  if (!HAS_DESCRIPTOR_PATHS) return path;
  const actual = readlinkSync(anchored(fd, path));
  // An editor's save may replace the file right after it was opened.
  return actual === `${path} (deleted)` ? path : actual;
}
