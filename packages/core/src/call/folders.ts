import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Environment } from "../define/context.ts";

/** Where Ferrule keeps what must last and what can be rebuilt: XDG if set, else the platform's convention. */
export function userFolders(env: Environment, platform = process.platform): { state: string; cache: string } {
  const home = env.HOME || homedir();
  const local = join(env.LOCALAPPDATA || join(home, "AppData", "Local"), "ferrule");
  const folder = (xdg: string | undefined, linux: string, mac: string, windows: string) => {
    if (xdg && isAbsolute(xdg)) return join(xdg, "ferrule");
    return platform === "win32"
      ? join(local, windows)
      : join(home, platform === "darwin" ? mac : linux, "ferrule");
  };
  return {
    state: folder(env.XDG_STATE_HOME, ".local/state", "Library/Application Support", "state"),
    cache: folder(env.XDG_CACHE_HOME, ".cache", "Library/Caches", "cache"),
  };
}
