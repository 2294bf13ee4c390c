import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "../json.ts";
import { setInJson } from "./json-edit.ts";

const path = ["servers", "ferrule"];
const set = (text, value, at = path) => setInJson(text, at, value, "\n");

test.each([
  '{\n  "servers": {\n    "a": { "args": ["1", "2"] } // About a\n    // "old": {}\n  }\n}\n',
  '{\n  "servers": {\n    "a": 1, /* A trailing comma */\n  },\n}\n',
  '{\n  "servers": {\n    // None yet\n  }\n}\n',
  '{\n  "servers": {}\n}\n',
  '{"servers":{"a":1}}',
])("adding and then removing gives back %j", (text) => {
  const added = set(text, { args: ["x"] });
  expect(parseJson(added, "f").servers.ferrule).toEqual({ args: ["x"] });
  expect(set(added, undefined)).toBe(text);
});

test("a comment stays beside what it is about", () => {
  const rules = (last) => `{\n  "allow": [\n    // Safe\n    "a", // Often\n${last}\n  ]\n}`;
  expect(set(rules('    "b" // Seldom'), ["a", "b", "c"], ["allow"])).toBe(
    rules('    "b", // Seldom\n    "c"'),
  );
  const entry = (command) => `{"servers": {"ferrule": {\n  "command": "${command}" // Mine\n}}}`;
  expect(set(entry("old"), { command: "new" })).toBe(entry("new"));
});

test("any edit gives the value, and keeps every comment and every other member", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n\t", " // note, }\n", "/* note, ] */");
  const gaps = fc.infiniteStream(gap);
  const list = fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 4 });
  const keys = fc.shuffledSubarray(["a", "ferrule", "z"]);
  const notes = (text) => text.split("note").length;
  fc.assert(
    fc.property(
      gaps,
      keys,
      fc.boolean(),
      fc.option(list, { nil: undefined }),
      (stream, names, comma, value) => {
        const spaced = (token) => stream.next().value + token + stream.next().value;
        const inside = (items) => items.map(spaced).join(",") + spaced(comma && items.length > 0 ? "," : "");
        const own = value ? `[${inside(['"a"', '"b"'])}]` : "[]";
        const text = `{"servers": {${inside(names.map((name) => `"${name}": ${name === "ferrule" ? own : 1}`))}}}`;
        const edited = set(text, value);
        expect(parseJson(edited, "f").servers).toEqual({ ...parseJson(text, "f").servers, ferrule: value });
        expect(notes(edited)).toBe(notes(text));
      },
    ),
    { seed: 1, numRuns: 1000, endOnFailure: true },
  );
});
