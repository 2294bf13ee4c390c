// Files are loaded and queried in this thread, so that a runaway query can be stopped while the server goes on.
import { parentPort } from "node:worker_threads";
import { FerruleError, isFerruleError } from "@ferrule/core";
import { Engine } from "./sqlite/engine.ts";
import { Tables } from "./sqlite/tables.ts";

function explain(error: unknown): FerruleError {
  if (isFerruleError(error)) return error;
  const { message, resultCode, name } = error as Error & { resultCode?: number };
  const what = message.replace(/^SQLITE_\w+: (?:sqlite3 result code \d+: )?/, "");
  if (resultCode === 7 || name === "WasmAllocError")
    return new FerruleError("too_large", "That needs over 1 GB of memory", "Use fewer rows");
  if (/^not authorized|^authorization denied|is prohibited$/.test(what))
    return new FerruleError("denied", "Only a SELECT over files is allowed", "See the tables with db_schema");
  if (!resultCode) return new FerruleError("internal", what, "This is a fault in the server; report it");
  return new FerruleError(
    "invalid",
    what,
    "Write SQLite's dialect, over files that are whole and not encrypted",
  );
}

const ready = Engine.start().then((engine) => new Tables(engine));

parentPort?.on("message", async ([method, ...args]: [keyof Tables, ...unknown[]]) => {
  try {
    const tables = await ready;
    parentPort?.postMessage({ value: await Reflect.apply(tables[method], tables, args) });
  } catch (thrown) {
    const { kind, what, fix } = explain(thrown);
    parentPort?.postMessage({ error: [kind, what, fix] });
  }
});
