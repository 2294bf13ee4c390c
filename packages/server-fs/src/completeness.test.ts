import { appendFileSync, chmodSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { plant } from "../test/files.js";
import { project } from "../test/project.js";

const TEXT = "first\nneedle 中文\n";
const GBK = Buffer.concat([Buffer.from("first\nneedle "), Buffer.from("d6d0cec4", "hex")]);
const cursorOf = (text) => /cursor=(\S+)/.exec(text)[1];

/** Each kind of file holds both patterns. `why` is the reason under which a reply may leave it out. */
const KINDS = {
  plain: { content: TEXT },
  returns: { content: TEXT.replaceAll("\n", "\r") },
  utf16: { content: Buffer.from(`\ufeff${TEXT}`, "utf16le") },
  oversized: { content: `${"x".repeat(600_000)}\n${TEXT}` },
  lateZero: { content: `${"x\n".repeat(5000)}\0\n${TEXT}` },
  gbk: { content: GBK, why: "not UTF-8", onlyFor: "中文" },
  document: { content: `%PDF-1.4\n${TEXT}`, ending: ".pdf", why: "" },
  binary: { content: `\0${TEXT}`, counted: /(\d+) binary file/ },
  unmarked: { content: Buffer.from(TEXT, "utf16le"), counted: /(\d+) binary file/ },
  secret: { content: TEXT, ending: ".pem", counted: /(\d+) protected file/ },
  denied: { content: TEXT, ending: ".no", counted: /(\d+) files?, under a deny rule/ },
  // Mode bits do not stop root, but a name that is not UTF-8 stops everyone.
  ...(process.platform === "linux" && { misnamed: { content: TEXT, ending: "\xff", why: "unreadable" } }),
  ...(process.getuid?.() > 0 && { closed: { content: TEXT, mode: 0, why: "unreadable" } }),
};

test("each match is in the reply, or accounted for under Left out", async () => {
  const { run, path } = await project({}, { deny: ["*.no"] });
  const file = fc.tuple(fc.constantFrom(...Object.keys(KINDS)), fc.constantFrom("", "a/", "a/[b] c/"));
  const tree = fc.array(file, { minLength: 1, maxLength: 10, size: "max" });
  const property = fc.asyncProperty(tree, fc.constantFrom("needle", "中文"), async (picks, pattern) => {
    rmSync(path("t"), { recursive: true, force: true });
    mkdirSync(path("t/a/[b] c"), { recursive: true });
    const files = picks.map(([kind, folder], index) => {
      const { content, ending = "", mode } = KINDS[kind];
      const name = `t/${folder}${kind}${index}`;
      writeFileSync(Buffer.concat([Buffer.from(path(name)), Buffer.from(ending, "latin1")]), content);
      if (mode !== undefined) chmodSync(path(name), mode);
      return { name, ...KINDS[kind] };
    });
    const lines = (await run("search", { pattern })).split("\n");
    const omitted = lines.filter((line) => line.startsWith("Left out: "));
    for (const { name, why, onlyFor = pattern, counted } of files) {
      if (counted) {
        const expected = files.filter((other) => other.counted?.source === counted.source).length;
        expect(counted.exec(omitted.join("\n"))?.[1], name).toBe(String(expected));
        expect(lines.join("\n")).not.toContain(name);
      } else if (why !== undefined && onlyFor === pattern) {
        expect(
          omitted.find((line) => line.includes(name)),
          name,
        ).toContain(why);
      } else expect(lines, name).toContain(name);
    }
  });
  await fc.assert(property, { seed: 13, numRuns: 40, endOnFailure: true });
});

test("encoding makes text in GBK, or in UTF-16 without a mark, searchable", async () => {
  const { run } = await project({ "a/gbk": GBK, "b/wide": Buffer.from(TEXT, "utf16le") });
  expect(await run("search", { pattern: "中文", path: "a/gbk" })).toMatch(
    /^No matches\nLeft out: a\/gbk, not UTF-8/,
  );
  expect(await run("search", { pattern: "中文", path: "a", encoding: "gbk" })).toBe("a/gbk\n2:needle 中文");
  expect(await run("search", { pattern: "中文", path: "b", encoding: "utf-16le" })).toBe(
    "b/wide\n2:needle 中文",
  );
});

test.each([
  ["search", { pattern: "hit" }, 1000],
  ["read", { paths: ["a"] }, 1000],
  ["read", { paths: ["a"] }, 80_000],
])(
  "a cursor of %s goes on after an append, and is a conflict after an edit (%j, %i lines)",
  async (tool, args, lines) => {
    const { run, path } = await project({ a: `${"hit\n".repeat(lines)}end\n` }, { maxTokens: 500 });
    const first = await run(tool, args);
    const next = () => run(tool, { ...args, cursor: cursorOf(first) });
    const last = Number(/(\d+).hit\nMore/.exec(first)[1]);
    appendFileSync(path("a"), "hit\n");
    expect(Number(/^\d+/m.exec(await next())[0])).toBe(last + 1);
    for (const change of [-20, 20]) {
      plant(path(), { a: `${"hit\n".repeat(lines + change)}end\n` });
      expect(await next()).toMatch(/^conflict/);
    }
  },
);

test("lines that cost few tokens are all found, page by page", async () => {
  const { pages } = await project({ a: `hit${" ".repeat(390)}\n`.repeat(40), b: "hit" }, { maxTokens: 500 });
  const replies = await pages("fs_search", { pattern: "hit" });
  expect(replies[0].text).toContain("More: matches in 2 files.");
  expect(replies.flatMap(({ text }) => text.match(/^\d+:/gm))).toHaveLength(41);
});

test("the tail of a log has true numbers as it grows, and after it is rewritten", async () => {
  const { run, path } = await project({ log: `${"0123456789\n".repeat(100_000)}half` });
  const tail = () => run("read", { paths: ["log:-2"] });
  expect(await tail()).toBe("100000\t0123456789\n100001\thalf");
  appendFileSync(path("log"), " done\nnew\n");
  expect(await tail()).toBe("100001\thalf done\n100002\tnew");
  writeFileSync(path("log"), "01234\n".repeat(300_000));
  expect(await tail()).toBe("299999\t01234\n300000\t01234");
});

test("a glob finds files through a linked folder, and takes a folder's own name literally", async () => {
  const { run, path } = await project({
    "app/[id]/r.ts": "hit",
    "app/i/r.ts": "hit",
    "app/[...slug]/r.ts": "hit",
  });
  symlinkSync(path(), path("../link"), "junction");
  const found = (glob) => run("search", { pattern: "hit", glob, files_only: true });
  expect(await found("app/[id]/r.ts")).toBe("app/[id]/: r.ts");
  expect(await found("app/[...slug]/*")).toBe("app/[...slug]/: r.ts");
  expect(await found(path("../link/app/i/*.ts"))).toBe("app/i/: r.ts");
  expect(await found(`*.ts,!${path("../link/app/[id]")}`)).toBe("app/[...slug]/: r.ts\napp/i/: r.ts");
});

test("explain_error starts at the innermost frame, finds paths by their end, and names the rest", async () => {
  const names = Array.from({ length: 9 }, (_, index) => `pkg/m${index}.py`);
  const others = ["my app/a b.ts", "src/Main.java", "decoder.py"];
  const { client, path } = await project(
    Object.fromEntries([...names, ...others].map((name) => [name, "1\n2\n"])),
  );
  const explain = async (error) => {
    const { messages } = await client.getPrompt({ name: "explain_error", arguments: { error } });
    return messages.slice(1).map(({ content }) => /^== ([^,]+)/.exec(content.text)?.[1] ?? content.text);
  };
  const frames = [
    ...names.map((name) => `/home/runner/work/x/x/${name}`),
    "/usr/lib/python3.12/json/decoder.py",
  ];
  expect(await explain(frames.map((name) => `  File "${name}", line 2, in f`).join("\n"))).toEqual([
    ...names.slice(4).reverse(),
    "Left out: pkg/m3.py:2, pkg/m2.py:2, pkg/m1.py:2, pkg/m0.py:2, further from the error. Read with fs_read.",
  ]);
  const spaced = [
    `at f (${path(others[0])}:2:1)`,
    "at D:\\a\\my app\\a b.ts:2:1",
    "at file:///ci/my%20app/a%20b.ts:2:1",
    "my app/a b.ts(2,1): error",
  ];
  for (const error of spaced) expect(await explain(error), error).toEqual([others[0]]);
  expect(await explain("at a.Main.run(Main.java:2)")).toEqual([others[1]]);
});
