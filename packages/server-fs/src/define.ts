import { type Call, define, FerruleError, setting } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import pLimit, { type LimitFunction } from "p-limit";
import { UndoStore } from "./change/store.ts";

export interface Context extends Call {
  whitelist: Whitelist;
  store: UndoStore;
  /** Changes are planned and made one at a time, so that parallel calls on one file all land. */
  inTurn: LimitFunction;
}

export const { tool, resource, prompt, server } = define({
  name: "fs",
  local: true,
  settings: {
    dirs: setting.list({
      help: "Folders to read and change. Relative paths start at the first. Default: the client's project",
      value: "dir",
      positional: true,
      path: true,
    }),
    readOnlyDirs: setting.list({
      help: "A folder to read and never change",
      flag: "read-only-dir",
      value: "dir",
      path: true,
    }),
    allow: setting.list({
      help: "Lift the default protection for paths that match, such as .env.test",
      value: "glob",
    }),
  },
  setup: (settings, host) => ({
    settings,
    host,
    store: new UndoStore(host.stateDir),
    inTurn: pLimit(1),
    pinned: new Map<string, string>(),
  }),
  context({ settings, host, store, inTurn, pinned }, call) {
    const { readOnlyDirs, allow } = settings;
    const dirs = settings.dirs.length + readOnlyDirs.length > 0 ? settings.dirs : call.projectDirs();
    if (dirs.length + readOnlyDirs.length === 0) {
      const what = "No folder is open to this server";
      throw new FerruleError(
        "denied",
        what,
        "The person must name folders when starting it: ferrule-fs <dir>...",
      );
    }
    const whitelist = new Whitelist({ dirs, readOnlyDirs, allow, privatePaths: host.privatePaths, pinned });
    return { whitelist, store, inTurn };
  },
});
