import { expect, test } from "vitest";
import { withTool } from "../../test/demo.js";
import { z } from "../index.ts";

const edit = z.strictObject({ old: z.string(), all: z.boolean().optional() });
const input = {
  paths: z.array(z.string()).optional(),
  ids: z.array(z.number()).optional(),
  context: z.number().int().default(0),
  literal: z.boolean().optional(),
  text: z.string().optional(),
  edits: z.array(edit).optional(),
  edit: edit.optional(),
  fields: z.record(z.string(), z.string()).optional(),
};
const echo = async (args) => (await withTool({ input, run: (given) => JSON.stringify(given) })).run(args);

test.each([
  [{ paths: '["a.txt", "b"]' }, { paths: ["a.txt", "b"] }],
  [{ paths: "a.txt" }, { paths: ["a.txt"] }],
  [{ paths: "[id].ts" }, { paths: ["[id].ts"] }],
  [{ paths: "[1]" }, { paths: ["[1]"] }],
  [{ ids: "[1,2]" }, { ids: [1, 2] }],
  [{ ids: ["3"] }, { ids: [3] }],
  [
    { context: "1", literal: "false" },
    { context: 1, literal: false },
  ],
  [{ text: '["a"]' }, { text: '["a"]' }],
  [{ text: 12 }, { text: "12" }],
  [{ edits: '[{"old":"1","all":"true"}]' }, { edits: [{ old: "1", all: true }] }],
  [{ edits: '{"old":"a"}' }, { edits: [{ old: "a" }] }],
  [{ edit: { old: "a", all: null } }, { edit: { old: "a" } }],
  [{ fields: '{"a":"b"}' }, { fields: { a: "b" } }],
  [{ wait_for_previous: true }, {}],
])("%j has one reading", async (given, read) => {
  expect(JSON.parse((await echo(given)).text)).toEqual({ context: 0, ...read });
});

test.each([
  [{ context: "" }, "context: expected number"],
  [{ context: "1x" }, "context: expected number"],
  [{ literal: "yes" }, "literal: expected boolean"],
  [{ text: 1700000000.0001 }, "text: expected string"],
  [{ edit: '{"old":"a","nwe":"b"}' }, "Unknown argument nwe in edit"],
])("%j has none", async (given, problem) =>
  expect((await echo(given)).text).toContain(`invalid: ${problem}`),
);
