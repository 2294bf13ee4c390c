import { mkdtempSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { batch, define, embed, FerruleError, setting, z } from "../index.ts";
import { createApp } from "../internal/index.ts";
import { checkContract, connect } from "../testing/index.ts";

const TOKEN = "own-secret-value-123";
const GITHUB_TOKEN = `ghp_${"a1B2".repeat(9)}`;

function notes() {
  const world = { sent: [], watchers: new Set(), host: undefined, aborted: false };
  const { tool, resource, prompt, server } = define({
    name: "notes",
    settings: { token: setting.secret({ help: "Token", env: ["NOTES_TOKEN"] }) },
    setup(settings, host) {
      world.host = host;
      return settings;
    },
  });
  const simple = (name, effect, input, run) =>
    tool({ name, effect, description: "Does one thing.", input, run, target: ({ to }) => to });
  const definition = server({
    version: "1.0.0",
    instructions: "Keeps notes for the tests of the pipeline.",
    tools: [
      simple(
        "echo",
        "read",
        { words: z.array(z.string()), times: z.number().int().positive().optional() },
        ({ words }) => words.join(" "),
      ),
      simple("crash", "read", {}, (_, { token }) => {
        throw new TypeError(`bad header ${token} at https://me:hunter2@example.com\n    at stack`);
      }),
      simple("wait", "read", {}, async (_, { signal, progress }) => {
        progress("Waiting", 1, 2);
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        world.aborted = true;
        return "";
      }),
      simple("where", "read", {}, (_, { projectDirs }) => projectDirs().join() || "nowhere"),
      simple("send", "add", { to: z.string(), text: z.string() }, ({ to, text }, { approve }) => {
        approve({ action: `Send to ${to}`, content: text, flag: `--write ${to}` });
        world.sent.push(text);
        return "Sent";
      }),
      simple("spam", "add", {}, () => batch([...Array(400).keys()], (id) => `Sent ${world.sent.push(id)}`)),
      simple("shred", "destroy", { to: z.string() }, ({ to }) => `Shredded ${world.sent.push(to)}`),
    ],
    resources: [
      resource({
        name: "note",
        uri: "notes://note/{+path}",
        description: "One of the notes.",
        mimeType: "text/markdown",
        read({ path }) {
          if (path === "gone") throw new FerruleError("not_found", "No such note", "List them");
          return `note ${path}`;
        },
        list: () => Array.from({ length: 2500 }, (_, id) => ({ uri: `notes://note/${id}`, name: `${id}` })),
        complete: { path: (typed) => ["alpha", "beta"].filter((name) => name.startsWith(typed)) },
        watch(_, __, changed) {
          world.watchers.add(changed);
          return () => world.watchers.delete(changed);
        },
      }),
      resource({
        name: "line",
        uri: "notes://note/{+path}/line/{number}",
        description: "One line of a note.",
        variables: { number: z.coerce.number().int() },
        read: ({ path, number }) => `${path}:${number + 1}`,
      }),
    ],
    prompts: [
      prompt({
        name: "summarize",
        description: "Summarize a note.",
        input: { path: z.string() },
        run: ({ path }) => [embed(`notes://note/${path}`), "Summarize it."],
      }),
    ],
  });
  return { world, definition };
}

test("the example passes the contract, and a careless server does not", async () => {
  expect(
    await checkContract(notes().definition, { examples: { notes_echo: { words: ["a ".repeat(2000)] } } }),
  ).toEqual([]);
  const { tool, server } = define({ name: "bad" });
  const input = { someId: z.union([z.string(), z.number()]), nested: z.object({ a: z.string() }) };
  const tools = [tool({ name: "do", effect: "add", description: "x", input, run: () => "" })];
  const problems = (await checkContract(server({ version: "1", instructions: "", tools }))).join("\n");
  for (const rule of ["instructions", "description", "snake_case", "strictObject", "target", "one type"])
    expect(problems).toContain(rule);
});

test("names are checked within a server and across a composition", () => {
  const { tool, server } = define({ name: "a" });
  const named = (...names) =>
    server({
      version: "1",
      instructions: "",
      tools: names.map((name) => tool({ name, effect: "read", description: "", input: {}, run: () => "" })),
    });
  expect(() => named("get.thing")).toThrow('"a_get.thing" cannot be a tool name');
  expect(() => named("x".repeat(63))).toThrow("at most 64");
  expect(() => named("get", "get")).toThrow('conflict: The tool name "a_get"');
  const twin = { ...named("other"), name: "b" };
  expect(() => createApp([named("get"), twin].map((server) => ({ server, settings: {} })))).toThrow(
    'The namespace "a" is defined by a and again by b',
  );
});

describe.each(["legacy", "modern"])("a %s client", (era) => {
  async function start(options = {}) {
    const { world, definition } = notes();
    return {
      world,
      ...(await connect(definition, {
        era,
        log() {},
        ...options,
        env: { NOTES_TOKEN: ` ${TOKEN}\n`, ...options.env },
      })),
    };
  }

  test("gets lean schemas, and the valid names for a wrong argument", async () => {
    const { client, call } = await start();
    expect((await client.listTools()).tools[0].inputSchema).toEqual({
      type: "object",
      properties: {
        words: { type: "array", items: { type: "string" } },
        times: { type: "integer", minimum: 1 },
        cursor: { type: "string" },
      },
      required: ["words"],
    });
    expect((await call("notes_echo", { word: "a" })).text).toBe(
      "invalid: Unknown argument word; words is missing. Valid arguments: words: […], times?, cursor?",
    );
    expect((await call("notes_echo", { words: "one", times: null })).text).toBe("one");
    expect((await call("notes_echo", { words: ["🎉", "\ud83c"] })).text).toMatch(/^invalid: .*surrogate/);
  });

  test("sees no stack and no secret when a handler crashes", async () => {
    expect(await (await start()).call("notes_crash")).toMatchObject({
      isError: true,
      text: "internal: bad header [redacted] at https://me:[redacted]@example.com. This is a fault in the server; report it.",
    });
  });

  test("cannot list or call what --read-only and --tools switch off", async () => {
    const { client, call, world } = await start({ readOnly: true, tools: ["notes_echo", "notes_spam"] });
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["notes_echo"]);
    expect((await call("notes_spam")).text).toMatch(/^denied: notes_spam is switched off by --read-only/);
    expect((await call("notes_where")).text).toMatch(/^denied: notes_where is switched off by --tools/);
    expect(world.sent).toEqual([]);
  });

  test("is asked for each write, and shown the exact content", async () => {
    const { call, asked, world } = await start({ approve: (message) => !message.includes("boss") });
    for (const to of ["team", "team"])
      expect((await call("notes_send", { to, text: "hi\u200b" })).text).toBe("Sent");
    expect((await call("notes_send", { to: "boss", text: "hi" })).text).toMatch(
      /^denied: The person declined/,
    );
    expect((await call("notes_shred", { to: "x" })).text).toBe("Shredded 3");
    expect(asked).toEqual([
      "Send to team\n\nhi\\u200b",
      "Send to team\n\nhi\\u200b",
      "Send to boss\n\nhi",
      'Run notes_shred (cannot be undone)\n\n{\n  "to": "x"\n}',
    ]);
    expect(world.sent).toEqual(["hi\u200b", "hi\u200b", "x"]);
  });

  test("that cannot ask is told the flag, where there is one", async () => {
    const { call, world } = await start();
    expect((await call("notes_send", { to: "team", text: "hi" })).text).toMatch(
      /^denied: .* with --write team\.$/,
    );
    expect((await call("notes_shred", { to: "x" })).text).toMatch(/^denied: .*must do it themselves/);
    expect(world.sent).toEqual([]);
  });

  test.each([TOKEN, GITHUB_TOKEN])("cannot send a credential out", async (secret) => {
    const { call, asked, world } = await start({ approve: true });
    const { text } = await call("notes_send", { to: "team", text: `use ${secret} here` });
    expect(text).toMatch(/^denied: The text holds/);
    expect([text.includes(secret), asked, world.sent]).toEqual([false, [], []]);
  });

  test("gets no cursor from a write, all of whose items are done", async () => {
    const { call, world } = await start({ maxTokens: 500 });
    expect((await call("notes_spam")).text).toMatch(
      /\nLeft out: 1 line, then \d+ items, too long .* do not repeat it\.$/,
    );
    expect(world.sent).toHaveLength(400);
  });

  test("hears progress, and can cancel", async () => {
    const { client, world } = await start();
    const controller = new AbortController();
    const onprogress = vi.fn(() => controller.abort());
    await expect(
      client.callTool({ name: "notes_wait" }, { signal: controller.signal, onprogress }),
    ).rejects.toThrow();
    expect(onprogress).toHaveBeenCalledWith({ progress: 1, total: 2, message: "Waiting" });
    await vi.waitFor(() => expect(world.aborted).toBe(true));
  });

  test("gives its roots, else the project folder counts", async () => {
    const env = { CLAUDE_PROJECT_DIR: "/project" };
    expect(
      (await (await start({ env, roots: ["file://other.host/x%2Fy", "file:///a%20b"] })).call("notes_where"))
        .text,
    ).toBe("/a b");
    expect((await (await start({ env })).call("notes_where")).text).toBe("/project");
    expect((await (await start({ env, roots: ["file:///a"], remote: true })).call("notes_where")).text).toBe(
      "nowhere",
    );
  });

  test("reads, lists and completes resources, and gets them in prompts", async () => {
    const { client, read } = await start();
    expect(await read("notes://note/a/%C3%A9%20b")).toMatchObject({
      text: "note a/é b",
      mimeType: "text/markdown",
    });
    expect((await read("notes://note/a/line/41")).text).toBe("a:42");
    await expect(read("notes://note/a/line/x")).rejects.toThrow("invalid: number");
    await expect(read("notes://note/gone")).rejects.toThrow("not_found: No such note");
    expect((await client.listResources()).resources.map(({ name }) => Number(name))).toEqual([
      ...Array(2500).keys(),
    ]);
    await expect(client.listResources({ cursor: "junk" })).rejects.toThrow("invalid: The cursor");
    const ref = { type: "ref/resource", uri: "notes://note/{+path}" };
    expect(
      (await client.complete({ ref, argument: { name: "path", value: "a" } })).completion.values,
    ).toEqual(["alpha"]);
    const { messages } = await client.getPrompt({ name: "summarize", arguments: { path: "a" } });
    expect(messages.map(({ content }) => content.resource?.text ?? content.text)).toEqual([
      "note a",
      "Summarize it.",
    ]);
  });

  test("is told of changes until it unsubscribes", async () => {
    const { client, subscribe, world } = await start();
    const [updated, listChanged] = [vi.fn(), vi.fn()];
    client.setNotificationHandler("notifications/resources/list_changed", listChanged);
    if (era === "modern") await client.listen({ resourcesListChanged: true });
    const unsubscribe = await subscribe("notes://note/a", updated);
    for (const changed of world.watchers) changed();
    world.host.resourcesChanged();
    await vi.waitFor(() =>
      expect([updated.mock.calls.length, listChanged.mock.calls.length]).toEqual([1, 1]),
    );
    await unsubscribe();
    await vi.waitFor(() => expect(world.watchers.size).toBe(0));
  });

  test("leaves an audit line a call, without contents", async () => {
    const state = mkdtempSync(join(tmpdir(), "audit-"));
    const { call } = await start({ approve: true, env: { XDG_STATE_HOME: state } });
    await call("notes_send", { to: "team", text: "private words" });
    await call("notes_echo", {});
    await call("notes_nothing");
    const path = join(state, "ferrule", "audit.jsonl");
    const line = (tool, outcome, more) => ({
      v: 1,
      time: expect.any(String),
      ms: expect.any(Number),
      caller: "local",
      tool,
      outcome,
      ...more,
    });
    expect(
      readFileSync(path, "utf8")
        .trim()
        .split("\n")
        .map((text) => JSON.parse(text)),
    ).toEqual([
      line("notes_send", "asked", { target: "team" }),
      line("notes_send", "ok", { target: "team" }),
      line("notes_echo", "invalid"),
      line("notes_nothing", "not_found"),
    ]);
    if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
  });
});
