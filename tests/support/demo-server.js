// A small server on core's public API, for tests and benchmarks of the transports.
import { setTimeout as sleep } from "node:timers/promises";
import { define, main, page, z } from "@ferrule/core";

const { tool, resource, prompt, server } = define({ name: "demo", setup: (_, host) => ({ host }) });
const simple = (name, effect, input, run) =>
  tool({ name, effect, description: "Does one thing.", input, run });
const rows = Array.from({ length: 500 }, (_, id) => `row ${id}`);
const watchers = new Set();

await main(
  server({
    version: "1.0.0",
    instructions: "A server for tests.",
    tools: [
      simple("echo", "read", { text: z.string() }, ({ text }) => text),
      simple("whoami", "read", {}, (_, { caller, projectDirs }) => [caller, ...projectDirs()].join(" ")),
      simple("rows", "read", {}, () => page(rows, String, { limit: 50 })),
      simple("sleep", "read", { ms: z.number() }, ({ ms }, { progress, signal }) => {
        progress("Sleeping");
        return sleep(ms, "Slept", { signal });
      }),
      simple("grind", "read", { ms: z.number() }, ({ ms }) => sleep(ms, "Done")),
      simple("misbehave", "read", {}, () => {
        console.log("a library's log line");
        setTimeout(() => {
          throw new Error("thrown later");
        });
        Promise.reject(new Error("rejected later"));
        throw null;
      }),
      simple("touch", "add", {}, (_, { host }) => {
        for (const changed of watchers) changed();
        host.resourcesChanged();
        return `${watchers.size} watching`;
      }),
      simple(
        "shred",
        "destroy",
        { name: z.string() },
        ({ name }, { projectDirs }) => `Shredded ${[name, ...projectDirs()].join(" in ")}`,
      ),
    ],
    resources: [
      resource({
        name: "item",
        uri: "demo://item/{id}",
        description: "One item.",
        read: ({ id }) => `item ${id}`,
        list: () => [{ uri: "demo://item/1", name: "1" }],
        complete: { id: () => ["1"] },
        watch(_, __, changed) {
          watchers.add(changed);
          return () => watchers.delete(changed);
        },
      }),
    ],
    prompts: [prompt({ name: "greet", description: "Greets.", input: {}, run: () => "Hello" })],
  }),
);
