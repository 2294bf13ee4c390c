// Runs in the client's network: opens a port for each socket in a folder, then runs the client.
import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { relay } from "./network.js";

const [sockets, command, ...args] = process.argv.slice(2);
for (const port of readdirSync(sockets))
  await relay({ host: "127.0.0.1", port }, { path: join(sockets, port) });
const client = spawn(command, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => client.kill(signal));
