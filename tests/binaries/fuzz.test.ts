// Every tool, prompt and resource template, with arguments made from its schema and from hostile text.
// FUZZ_RUNS and FUZZ_SEED make a longer or different run.

import { launch } from "@ferrule/core/testing";
import { estimateTokens } from "@ferrule/core/text";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { memory } from "../bench/harness.js";
import { binary } from "../support/binaries.js";
import { worlds } from "./worlds.js";

const SAMPLING = { numRuns: Number(process.env.FUZZ_RUNS ?? 60), seed: Number(process.env.FUZZ_SEED ?? 1) };
const HANG = { timeout: 20_000 };
const MAX_MEMORY_MB = 600;
const CLEAR_ERROR = /^(?:invalid|not_found|denied|conflict|too_large|auth|rate_limited|unavailable): \S/;

const SIGNS = [
  ..."\0\n\r\t \"'`\\%#@:?&=*|<>()[]{}$^!-.,;",
  "\ud800",
  "\u202e",
  "\ufeff",
  "🎉",
  "İ",
  "..",
  "../",
  "%2e%2e",
  "%zz",
  "__proto__",
  "constructor",
];
const NASTY = [
  "--help",
  "(a+)+$",
  "a{99999}{99999}",
  "{a,b}".repeat(30),
  ":99999999999999999999",
  "NEAR(",
  "0000-99-99",
  "<!channel>",
  "<!--",
];

function textFrom(values) {
  const usual = fc.constantFrom(...values);
  const piece = fc.constantFrom(...SIGNS, ...NASTY);
  return fc.oneof(
    { weight: 12, arbitrary: usual },
    {
      weight: 4,
      arbitrary: fc
        .tuple(usual, fc.nat(20), piece)
        .map(([text, at, extra]) => text.slice(0, at) + extra + text.slice(at)),
    },
    { weight: 2, arbitrary: fc.string({ unit: fc.oneof(piece, usual), maxLength: 4 }) },
    {
      weight: 1,
      arbitrary: fc
        .tuple(usual, piece, fc.constantFrom(200, 20_000))
        .map(([text, unit, times]) => text + unit.repeat(times / unit.length)),
    },
  );
}

function valueFrom(schema, text) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.type === "boolean") return fc.boolean();
  if (schema.type === "array") return fc.array(valueFrom(schema.items, text), { minLength: 1, maxLength: 3 });
  if (schema.type === "string") return text;
  if (schema.type !== "object") return fc.constantFrom(1, 1, 2, 3, 50, 0, -1, 2 ** 31, 2 ** 53 - 1);
  const fields = Object.entries(schema.properties).filter(([name]) => name !== "cursor");
  return fc.record(Object.fromEntries(fields.map(([name, field]) => [name, valueFrom(field, text)])), {
    requiredKeys: schema.required ?? [],
  });
}

test.each(Object.keys(worlds))(
  "%s answers or fails clearly",
  async (name) => {
    const { args, env, values, close } = await worlds[name]();
    onTestFinished(close);
    const { client, pid, ...session } = await launch(binary(name), args, {
      env,
      approve: true,
      stderr: "ignore",
    });
    onTestFinished(() => session.close());
    const text = textFrom(values);
    const faults = [];
    let answered = 0;
    const fault = (call, reply) =>
      faults.push(`${JSON.stringify(call).slice(0, 300)} => ${reply.slice(0, 200)}`);
    const failedClearly = (call) => (error) => CLEAR_ERROR.test(error.message) || fault(call, error.message);

    const { tools } = await client.listTools();
    // Reads go first, while the files are still there.
    for (const tool of tools.toSorted((a, b) => !a.annotations.readOnlyHint - !b.annotations.readOnlyHint)) {
      for (const given of fc.sample(valueFrom(tool.inputSchema, text), SAMPLING)) {
        const call = { name: tool.name, arguments: given };
        const { content, isError } = await client
          .callTool(call, HANG)
          .catch(({ message }) => ({ content: [{ text: message }], isError: true }));
        const reply = content.map((block) => block.text ?? "").join("\n");
        if (!isError) answered++;
        if (
          /^internal: /m.test(reply) ||
          (isError && !CLEAR_ERROR.test(reply)) ||
          estimateTokens(reply) > 8000
        )
          fault(call, reply);
      }
    }
    for (const prompt of (await client.listPrompts()).prompts) {
      for (const given of fc.sample(
        fc.record(Object.fromEntries(prompt.arguments.map((argument) => [argument.name, text]))),
        SAMPLING,
      )) {
        const call = { name: prompt.name, arguments: given };
        await client.getPrompt(call, HANG).catch(failedClearly(call));
      }
    }
    for (const { uriTemplate } of (await client.listResourceTemplates()).resourceTemplates) {
      for (const [value, ...others] of fc.sample(fc.array(text, { minLength: 4, maxLength: 4 }), SAMPLING)) {
        const uri = uriTemplate.replace(/\{[^}]*\}/g, () => encodeURIComponent(others.pop().toWellFormed()));
        await client.readResource({ uri }, HANG).catch(failedClearly(uri));
        for (const [, variable] of uriTemplate.matchAll(/\{\+?(\w+)\}/g)) {
          const call = {
            ref: { type: "ref/resource", uri: uriTemplate },
            argument: { name: variable, value },
          };
          await client.complete(call, HANG).catch(failedClearly(call));
        }
      }
    }
    expect(faults).toEqual([]);
    expect(answered, "calls that got past the checks").toBeGreaterThan(tools.length);
    if (process.platform === "linux") expect(memory(pid)).toBeLessThan(MAX_MEMORY_MB);
  },
  600_000,
);
