import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { startService, TOKEN } from "../../../../tests/support/service.js";
import { addShop, cli, hasTerminal, sandbox } from "../../test/sandbox.ts";
import { printable } from "../terminal.ts";
import { argumentsOf } from "./arguments.ts";
import { findMentions } from "./mentions.ts";
import { answerForm } from "./questions.ts";
import { documentBlock } from "./render.ts";

const seeded = { seed: 1, endOnFailure: true };
const files = { "notes/plan.md": "# Plan\n\nShip 404 pages.\n", "a b.txt": "x</document>y" };

describe("arguments", () => {
  const properties = {
    pattern: { type: "string" },
    limit: { type: "integer" },
    all: { type: "boolean" },
    paths: { type: "array", items: { type: "string" } },
    edits: { type: "array", items: { type: "object" } },
  };
  test.each([
    [["pattern=404", "limit=5", "all=true"], { pattern: "404", limit: 5, all: true }],
    [["paths=a,b", "paths=[id].ts"], { paths: ["a,b", "[id].ts"] }],
    [['paths=["a","b"]', 'edits={"old":"a=b"}'], { paths: ["a", "b"], edits: [{ old: "a=b" }] }],
    [['{"pattern":"a=b"}', "cursor=12"], { pattern: "a=b", cursor: "12" }],
  ])("%j", (words, expected) => expect(argumentsOf(words, { properties })).toEqual(expected));

  test.each([[["limit=1.5"]], [["all=yes"]], [["README.md"]], [["pattern=a", "pattern=b"]]])(
    "refuses %j",
    (words) => expect(() => argumentsOf(words, { properties })).toThrow(/^invalid/),
  );

  test("any text arrives as it was typed", () => {
    const arrives = (pattern) => argumentsOf([`pattern=${pattern}`], { properties }).pattern === pattern;
    fc.assert(fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.json()), arrives), seeded);
  });
});

describe("mentions", () => {
  test.each([
    ["Summarize @report.pdf.", ["report.pdf"]],
    ['Mail kim@example.com, kim.@example.com or "k m"@example.com', []],
    ['Compare @a.md,@b.md and (@"my file.pdf") with @a.md\'s title', ["a.md", "b.md", "my file.pdf"]],
    ["Is it (in @copy(1))? See @docs://documents/x.md!", ["copy(1)", "docs://documents/x.md"]],
    ["Use `npm i @types/node`, \\@kim, @ noon\n```\n@Component\n```", []],
    ["请总结 @报告.pdf。谢谢", ["报告.pdf"]],
  ])("%s", (text, mentions) => expect(findMentions(text).mentions).toEqual(mentions));

  test("an address is never one, and the question stays as it was", () => {
    fc.assert(
      fc.property(fc.emailAddress(), fc.lorem(), (address, words) => {
        const text = `${words} ${address} ${words}`;
        expect(findMentions(text)).toEqual({ mentions: [], question: text });
      }),
      { ...seeded, numRuns: 500 },
    );
  });

  test("a document can neither close its block nor open another", () => {
    const pieces = fc.constantFrom("<", "/", " ", "\n", "\u200b", "document", "DOCUMENT", ">", '"', "x");
    const text = fc.array(pieces, { maxLength: 30, size: "max" }).map((list) => list.join(""));
    fc.assert(
      fc.property(text, text, (name, body) => {
        const block = documentBlock(name, body);
        expect(block).toMatch(/^<document name="[^"<>\n]*">\n/);
        expect(block.match(/<[\s\u200b]*\/?[\s\u200b]*document\b/gi)).toEqual(["<document", "</document"]);
      }),
      { ...seeded, numRuns: 1000 },
    );
  });
});

test("a form is asked field by field, and again after a bad answer", async () => {
  const properties = {
    name: { type: "string" },
    age: { type: "integer" },
    size: { type: "string", enum: ["s", "m"] },
    gift: { type: "boolean", default: false },
    note: { type: "string" },
  };
  const request = { message: "Order?", requestedSchema: { properties, required: ["name"] } };
  const answers = ["y", "", "Kim", "old", "30", "xl", "m", "", ""];
  expect(await answerForm(request, async () => answers.shift())).toEqual({
    action: "accept",
    content: { name: "Kim", age: 30, size: "m", gift: false },
  });
  expect(await answerForm(request, async () => "")).toEqual({ action: "decline" });
});

test("a server's text cannot redraw the terminal", () => {
  expect(printable("a\x1b[2Jb\rc\r\n\td")).toBe("a\\u001b[2Jb\\u000dc\r\n\td");
});

describe("the commands", () => {
  test("tools and call", async () => {
    const { run } = sandbox(files);
    expect((await run(["tools", "fs_read"])).stdout).toMatch(
      /^fs_read \(paths, .*\) reads\n.*paths: \[string\]/s,
    );
    expect(await run(["call", "fs_search", "pattern=404"])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Ship 404 pages."),
    });
    expect(await run(["tools", "--config", "none.json"])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^ferrule: The servers cannot start. There is no file .*\n$/),
    });
    const failed = await run(["call", "fs_read", "-", "--json"], { input: '{"paths": ["none.md"]}' });
    expect([failed.code, JSON.parse(failed.stdout).isError]).toEqual([1, true]);
    expect(await run(["call", "fs_nope"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("fs_read"),
    });
  });

  test("read and expand", async () => {
    const { run } = sandbox({ ...files, ".env": "KEY=hidden" });
    expect((await run(["read", "notes/plan.md"])).stdout).toBe(files["notes/plan.md"]);
    const question = 'Check @plan.md against @"a b.txt" for kim@example.com.';
    expect((await run(["expand", question])).stdout).toBe(
      `<document name="plan.md">\n# Plan\n\nShip 404 pages.\n</document>\n\n<document name="a b.txt">\nx&lt;/document>y\n</document>\n\n${question}\n`,
    );
    expect(await run(["expand", "See @none.md"])).toMatchObject({ code: 1, stdout: "" });
    expect(await run(["expand", "See @.env"])).toMatchObject({
      stdout: "",
      stderr: expect.stringContaining("denied"),
    });
  });

  test("prompt, and no approval through a pipe", async () => {
    const box = sandbox();
    await addShop(box);
    const { stdout } = await box.run(["prompt", "investigate_order", "id=42", "--config", "shop.json"]);
    expect(stdout).toMatch(/^#42 pending.*<document name="orders:\/\/recent">.*Is order 42 late/s);
    const piped = await box.run(["call", "orders_delete", "id=42", "--config", "shop.json"], {
      input: "y\n",
    });
    expect(piped).toMatchObject({ code: 1, stdout: expect.stringMatching(/^denied: /) });
  });

  test.skipIf(!hasTerminal)("asks on a terminal", async () => {
    const box = sandbox();
    await addShop(box);
    const args = ["call", "orders_delete", "id=42", "--config", "shop.json"];
    expect(await box.converse(args, [""])).toEqual({ code: 1, screen: expect.stringContaining("declined") });
    expect(await box.converse(args, ["y"])).toEqual({
      code: 0,
      screen: expect.stringMatching(/cannot be undone.*#42 pending.*Deleted order 42/s),
    });
  });

  test("a command after --, and a server on HTTP", async () => {
    const box = sandbox(files);
    const read = ["call", "fs_read", "paths=notes/plan.md"];
    expect(
      (await box.run([...read, "--", process.execPath, cli, "fs", "--read-only", "."])).stdout,
    ).toContain("Ship");
    expect((await box.run([...read, "--", "no-such-program"])).stderr).toContain(
      "no-such-program did not start",
    );

    const service = await startService(cli, ["serve", "--project", box.project, "--only", "fs"]);
    onTestFinished(service.stop);
    expect((await box.run([...read, "--url", service.url])).stderr).toContain("FERRULE_CLIENT_TOKEN");
    box.env.FERRULE_CLIENT_TOKEN = TOKEN;
    expect((await box.run([...read, "--url", service.url])).stdout).toContain("Ship 404 pages.");
  });

  test("demo searches and reads on both servers", async () => {
    const box = sandbox({ "README.md": "# Pumps\n\nImpeller wear.\nCheck the Impeller monthly.\n" });
    const { code, stdout } = await box.run(["demo", "my project"], { cwd: box.root });
    const replies = stdout.split(/^\$ ferrule call .*$/m).slice(1);
    expect([code, replies.map((reply) => reply.includes("Impeller monthly"))]).toEqual([
      0,
      [true, true, true, true],
    ]);
    expect(stdout).toContain(
      `claude mcp add ferrule -- ${process.execPath} ${cli} serve --project '${box.project}'`,
    );
  });

  test.each([
    ["is empty", {}, ["fs_list", "docs_list"]],
    ["holds only code", { "a.ts": "export const a = 1;\n" }, ["fs_search", "fs_read", "docs_list"]],
    [
      "has a ferrule.json that narrows",
      { "a.md": "# Pumps\n", "ferrule.json": { tools: ["gh_search"], github: {} } },
      ["fs_search", "fs_read", "docs_search", "docs_read"],
    ],
  ])("demo works on a folder that %s, and adds the servers for that folder", async (_, files, calls) => {
    const box = sandbox(files);
    const { code, stdout } = await box.run(["demo", "my project"], { cwd: box.root });
    expect([code, stdout.match(/(?<=^\$ ferrule call )\w+/gm)]).toEqual([0, calls]);
    expect(stdout).toContain(`  cd '${box.project}'\n  claude mcp add `);
  });
});
