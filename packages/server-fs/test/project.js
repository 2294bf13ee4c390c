import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@ferrule/core/testing";
import { onTestFinished } from "vitest";
import server from "../src/server.ts";
import { plant, scratchFolder, snapshot, undoId } from "./files.js";

/**
 * A whitelisted folder `in` with these files, and a client. Names may start with `../`, and so may the folders
 * in `dirs` and `readOnlyDirs`.
 */
export async function project(files = {}, { dirs = ["."], readOnlyDirs = [], allow = [], ...options } = {}) {
  const top = scratchFolder();
  const path = (name = "") => join(top, "in", name);
  plant(path(), files);
  const sessions = [];
  const start = async (more = {}) => {
    const settings = { dirs: dirs.map(path), readOnlyDirs: readOnlyDirs.map(path), allow };
    const session = await connect(server, {
      settings,
      env: { XDG_STATE_HOME: join(top, "state") },
      ...options,
      ...more,
    });
    sessions.push(session);
    const run = async (tool, args) => (await session.call(`fs_${tool}`, args)).text;
    return { ...session, run, undo: (reply) => run("undo", { id: undoId(reply) ?? reply }) };
  };
  onTestFinished(async () => {
    for (const session of sessions) await session.close();
    rmSync(top, { recursive: true });
  });
  return {
    ...(await start()),
    start,
    path,
    store: join(top, "state/ferrule/fs/undo"),
    text: (name, encoding = "utf8") => readFileSync(path(name), encoding),
    snapshot: (name = "") => snapshot(path(name)),
  };
}

/** The lines of all pages, without their `More:` lines. */
export const linesOf = (pages) =>
  pages.flatMap(({ text }) => text.split("\n")).filter((line) => !line.startsWith("More: "));
