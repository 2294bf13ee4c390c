// Files are loaded and queried in this thread, so that a runaway query can be stopped while the server goes on.
import { parentPort } from "node:worker_threads";
import { early, type FerruleError, isFerruleError } from "@ferrule/core";
import { messageOf, startEngine } from "./sqlite/engine.ts";
import { Tables } from "./sqlite/tables.ts";

const OUT_OF_MEMORY = 7;

/** An error's class does not cross to another thread, so its parts are sent. */
function explain(error: Error & { resultCode?: number }): ConstructorParameters<typeof FerruleError> {
  if (isFerruleError(error)) return [error.kind, error.what, error.fix];
  const what = messageOf(error);
  if (error.resultCode === OUT_OF_MEMORY || error.name === "WasmAllocError")
    return ["too_large", "That needs over 1 GB of memory", "Use fewer rows"];
  if (/^not authorized|^authorization denied|is prohibited$/.test(what))
    return ["denied", "Only a SELECT over files is allowed", "See the tables with db_schema"];
  if (/not a database$|is malformed$|same text encoding/.test(what))
    return ["invalid", what, "A SQLite file must be whole, in UTF-8 and not encrypted"];
  if (what.startsWith("too many columns")) return ["too_large", what, "The limit is 2,000"];
  if (error.name === "SQLite3Error") return ["invalid", what, "Write SQLite's dialect"];
  return ["internal", what, "This is a fault in the server; report it"];
}

const ready = early(startEngine().then((engine) => new Tables(engine)));

parentPort?.on("message", ([method, ...args]: [keyof Tables, ...unknown[]]) =>
  ready
    .then((tables) => Reflect.apply(tables[method], tables, args))
    .then((value) => parentPort?.postMessage({ value }))
    .catch((error) => parentPort?.postMessage({ error: explain(error) })),
);
