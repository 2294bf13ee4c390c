import { realpathSync } from "node:fs";

/** This program's script. With this Node, it starts whatever a client's PATH and working folder are. */
export function ownScript(): string {
  return realpathSync(process.argv[1] as string);
}

export function serveCommand(args: readonly string[]): [string, ...string[]] {
  return [process.execPath, ownScript(), "serve", ...args];
}
