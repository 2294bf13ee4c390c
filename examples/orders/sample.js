// Writes orders.db beside this file, with 500 made-up orders.
import { readFileSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import Database from "libsql";

const path = fileURLToPath(new URL("orders.db", import.meta.url));
rmSync(path, { force: true });
new Database(path).exec(readFileSync(new URL("sample.sql", import.meta.url), "utf8"));
console.log(`Wrote ${path}`);
