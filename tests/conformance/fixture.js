// The tools, resources and prompts that the conformance suite names, on core's public API alone.
import { setTimeout as sleep } from "node:timers/promises";
import { attach, define, embed, FerruleError, main, parts, z } from "@ferrule/core";

const { tool, resource, prompt, server } = define({ name: "test" });
const description = "Required by the conformance suite.";
const read = (name, run) =>
  tool({ name, effect: "read", description, input: {}, run: (_, call) => run(call) });
const bytes = (base64, mimeType, uri) =>
  attach({ bytes: Buffer.from(base64, "base64"), mimeType, uri, tokens: 1 });

const image = bytes(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",
  "image/png",
);
const audio = bytes("UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=", "audio/wav");
const embedded = bytes(btoa("Embedded."), "text/plain", "test://embedded-resource");
const greet = ({ ask }) => `Hello, ${ask("user_name", "What is your name?", { name: z.string() }).name}`;
const confirm = ({ ask }) => `state-ok: ${ask("confirm", "Go on?", { ok: z.boolean() }).ok}`;

await main(
  server({
    version: "1.0.0",
    instructions: description,
    tools: [
      read("simple_text", () => "This is a simple text response for testing."),
      read("image_content", () => image),
      read("audio_content", () => audio),
      read("embedded_resource", () => embedded),
      read("multiple_content_types", () => parts("Three kinds:", image, embedded)),
      read("error_handling", () => {
        throw new FerruleError("invalid", "This tool always fails", "Call another");
      }),
      read("tool_with_progress", async ({ progress }) => {
        for (const done of [0, 50, 100]) await sleep(50, progress("Working", done, 100));
        return "Done";
      }),
      read("logging_tool", () => "Nothing was logged"),
      read("streaming_elicitation", greet),
      read("input_required_result_elicitation", greet),
      read("input_required_result_request_state", confirm),
      read("input_required_result_tampered_state", confirm),
      read(
        "input_required_result_multi_round",
        (call) => `${greet(call)}: ${call.ask("colour", "Which colour?", { color: z.string() }).color}`,
      ),
    ],
    resources: [
      ...["static-text", "watched-resource", "example-resource"].map((name) =>
        resource({
          name,
          uri: `test://${name}`,
          description,
          mimeType: "text/plain",
          read: () => `The text of ${name}.`,
        }),
      ),
      resource({ name: "static-binary", uri: "test://static-binary", description, read: () => image }),
      resource({
        name: "data",
        uri: "test://template/{id}/data",
        description,
        mimeType: "application/json",
        read: ({ id }) => JSON.stringify({ id }),
      }),
    ],
    prompts: [
      prompt({ name: "test_simple_prompt", description, input: {}, run: () => "A simple prompt." }),
      prompt({
        name: "test_prompt_with_arguments",
        description,
        input: { arg1: z.string(), arg2: z.string() },
        complete: { arg1: (typed) => ["paris", "park"].filter((word) => word.startsWith(typed)) },
        run: ({ arg1, arg2 }) => `arg1='${arg1}', arg2='${arg2}'`,
      }),
      prompt({
        name: "test_prompt_with_embedded_resource",
        description,
        input: { resourceUri: z.string() },
        run: ({ resourceUri }) => [embed(resourceUri), "Read it."],
      }),
      prompt({ name: "test_prompt_with_image", description, input: {}, run: () => [image, "Describe it."] }),
      prompt({
        name: "test_input_required_result_prompt",
        description,
        input: {},
        run: (_, { ask }) => ask("user_context", "Which context?", { context: z.string() }).context,
      }),
    ],
  }),
);
