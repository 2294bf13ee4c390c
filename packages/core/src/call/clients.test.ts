import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { withTool } from "../../test/demo.js";
import { embed, FerruleError, writeSettings, z } from "../index.ts";
import { shortForm } from "./short-form.ts";

const linesOf = ({ message, schema }) => [
  ...message.split("\n").filter((line) => !/^\[\d+ more lines below/.test(line)),
  ...Object.values(schema.properties).map(({ description }) => description),
];

test("a short form holds every character, in lines that a terminal shows whole", () => {
  const piece = fc.constantFrom("a", "word ", " ", "\n", "\n\n", "漢字", "😀", "x".repeat(70));
  const check = (pieces) => {
    const form = shortForm(`Send\n${pieces.join("")}`);
    expect(form.message.split("\n").length).toBeLessThanOrEqual(4);
    expect(linesOf(form).join("").replace(/\s/g, "")).toBe(`Send${pieces.join("").replace(/\s/g, "")}`);
    for (const line of linesOf(form)) {
      expect(line.trim()).not.toBe("");
      expect(line.replace(/[漢字😀]/gu, "xx").length).toBeLessThanOrEqual(64);
    }
  };
  fc.assert(fc.property(fc.array(piece, { size: "large" }), check), { seed: 1 });
});

test.each([
  [{ effect: "destroy" }, [], { "anthropic/requiresUserInteraction": true }],
  [
    { effect: "add", alwaysAsks: ({ write }) => write.length === 0 },
    [],
    { "anthropic/requiresUserInteraction": true },
  ],
  [{ effect: "add", alwaysAsks: ({ write }) => write.length === 0 }, ["a"], undefined],
  [{ effect: "add" }, [], undefined],
  [{ alwaysLoad: true }, [], { "anthropic/alwaysLoad": true }],
])("the tool %j with --write %j is marked %j", async (tool, write, meta) => {
  const { client } = await withTool(tool, {
    server: { settings: writeSettings("places") },
    settings: { write },
  });
  expect((await client.listTools()).tools[0]._meta).toEqual(meta);
});

describe.each(["legacy", "modern"])("with a %s client", (era) => {
  test("Claude Code is asked in a short form, whose fields decide nothing", async () => {
    const { run, asked } = await withTool(
      { effect: "add", confirm: () => ({ action: "Send", content: "a\n\nb\nc\nd\ne" }), run: () => "Sent" },
      { era, clientName: "claude-code", approve: () => ({ line4: false }) },
    );
    expect((await run()).text).toBe("Sent");
    expect(asked).toEqual([expect.stringMatching(/^Send\na\nb\n\[3 more lines below[^\n]*$/)]);
  });

  test.each([
    ["Allow", /^Sent$/],
    ["Decline", /^denied: The person declined/],
  ])("Codex is asked in a form with a choice, answered %s", async (answer, expected) => {
    const { run } = await withTool(
      { effect: "destroy", run: () => "Sent" },
      { era, clientName: "codex-mcp-client", approve: () => ({ answer }) },
    );
    expect((await run()).text).toMatch(expected);
  });

  async function typed(clientName, given, more) {
    const find = {
      name: "find",
      description: "Find an order.",
      input: { name: z.string().describe("The customer"), year: z.coerce.number().optional() },
      run({ name }) {
        if (name === "Nobody") throw new FerruleError("not_found", "No such customer", "Check the name");
        return `Orders of ${name}`;
      },
      ...more,
    };
    const { client } = await withTool({}, { era, clientName, build: () => ({ prompts: [find] }) });
    const { messages } = await client.getPrompt({ name: "find", arguments: given });
    return messages.map(({ content }) => content.text).join("\n");
  }
  const sentence = { forTypedLine: "Use the line." };

  test.each([
    ["claude-code", { name: "Ana" }, sentence, /^Orders of Ana$/],
    ["claude-code", { name: "Ana", year: "2026" }, {}, /^Orders of Ana\n.*whole line/],
    [
      "claude-code",
      { name: "Ana", year: "Silva" },
      {},
      /invalid: .*Find an order.*name \(The customer\), year \(optional\)/s,
    ],
    ["claude-code", { name: "Ana", year: "2026" }, sentence, /^Use the line.$/],
    ["claude-code", { name: "Ana Silva", year: "2026" }, sentence, /^Orders of Ana Silva/],
    ["opencode", { name: "$1", year: "$2" }, {}, /^Find an order.*\$ARGUMENTS$/s],
    ["another", { name: "Ana", year: "2026" }, sentence, /^Orders of Ana$/],
  ])("a prompt from %s with %j and %j", async (name, given, more, expected) => {
    expect(await typed(name, given, more)).toMatch(expected);
  });

  test("Gemini CLI gets a whole prompt in one message, and an argument for the typed words", async () => {
    const build = () => ({
      resources: [{ name: "a", uri: "demo://a", description: "", read: () => "The order" }],
      prompts: [
        {
          name: "p",
          description: "",
          input: { id: z.string().optional() },
          run: () => [embed("demo://a"), "Is it late?"],
        },
      ],
    });
    const { client } = await withTool({}, { era, clientName: "gemini-cli-mcp-client", build });
    expect((await client.listPrompts()).prompts[0].arguments).toEqual([{ name: "id", required: true }]);
    const { messages } = await client.getPrompt({ name: "p", arguments: { id: "" } });
    expect(messages.map(({ content }) => content.text)).toEqual(["== demo://a\nThe order\n\nIs it late?"]);
  });

  test("a prompt whose line is known whole still fails as it should", async () => {
    await expect(typed("claude-code", { name: "Nobody" })).rejects.toThrow(/not_found/);
    await expect(typed("another", { name: "Ana", year: "Silva" })).rejects.toThrow(/invalid/);
  });

  test("a slow list of resources does not hold back Claude Code, which is told until it lists again", async () => {
    let release = () => {};
    const slow = new Promise((resolve) => {
      release = () => resolve([{ uri: "demo://slow/1", name: "1" }]);
    });
    const resources = [
      { name: "slow", uri: "demo://slow/{id}", description: "", list: () => slow },
      { name: "quick", uri: "demo://quick", description: "" },
    ];
    const { client } = await withTool({}, { era, clientName: "claude-code", build: () => ({ resources }) });
    const onChange = vi.fn();
    client.setNotificationHandler("notifications/resources/list_changed", onChange);
    if (era === "modern") await client.listen({ resourcesListChanged: true });
    const uris = async () => (await client.listResources()).resources.map(({ uri }) => uri);
    expect(await uris()).toEqual(["demo://quick"]);
    expect(onChange).not.toHaveBeenCalled();
    release();
    await expect.poll(() => onChange.mock.calls.length, { timeout: 30_000 }).toBeGreaterThan(1);
    expect(await uris()).toEqual(["demo://slow/1", "demo://quick"]);
  });
});
