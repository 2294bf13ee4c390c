import { main } from "@ferrule/core";
import { runServe } from "./compose/serve.ts";
import { builtIn } from "./compose/servers.ts";
import { exitWith } from "./exit.ts";

// A client waits for these commands at every start, so they do not load the argument library or the others.
async function run(words: string[]): Promise<unknown> {
  const [command = "", ...args] = words;
  if (command === "help") return run([...args.slice(0, 1), "--help"]);
  if (command === "serve") return runServe(args);
  const server = builtIn(command);
  if (server) return main(server, args, `ferrule ${command}`);
  return (await import("./program.ts")).program.parseAsync(words, { from: "user" });
}

run(process.argv.slice(2)).catch(exitWith);
