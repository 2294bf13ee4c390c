import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, sep } from "node:path";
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

/** Gives those of `folders` that exist, and are neither `project` nor inside it. */
export function foldersOutside(project: string, folders: readonly string[]): string[] {
  const real = (folder: string) => join(existsSync(folder) ? realpathSync.native(folder) : folder, sep);
  return folders.filter(
    (folder) => folder !== project && existsSync(folder) && !real(folder).startsWith(real(project)),
  );
}
