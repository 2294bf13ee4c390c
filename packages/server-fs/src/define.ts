import { type Call, define, FerruleError, setting } from "@ferrule/core";
import type { Whitelist } from "@ferrule/core/files";
import pLimit, { type LimitFunction } from "p-limit";
import { UndoStore } from "./change/store.ts";
import { whitelists } from "./support/whitelists.ts";

export interface Context extends Call {
  whitelist: Whitelist;
  store: UndoStore;
  /** Where converted documents are kept. */
  cacheDir: string;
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
      project: true,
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
    store: new UndoStore(host.stateDir),
    cacheDir: host.cacheDir,
    inTurn: pLimit(1),
    whitelistOf: whitelists({
      readOnlyDirs: settings.readOnlyDirs,
      allow: settings.allow,
      host,
    }),
  }),
  context({ settings, store, cacheDir, inTurn, whitelistOf }, call) {
    const { readOnlyDirs } = settings;
    const dirs =
      settings.dirs.length + readOnlyDirs.length > 0
        ? [...settings.dirs, ...call.addedDirs()]
        : call.projectDirs();
    if (dirs.length + readOnlyDirs.length === 0) {
      const what = "No folder is open to this server";
      throw new FerruleError(
        "denied",
        what,
        "The person must start it in a project folder, or name its folders (see its --help)",
      );
    }
    return { whitelist: whitelistOf(dirs), store, cacheDir, inTurn };
  },
});
