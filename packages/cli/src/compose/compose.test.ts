import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { commonSettings, parseFlags } from "@ferrule/core/internal";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addShop, ordersPackage, sandbox } from "../../test/sandbox.ts";
import { compose } from "./compose.ts";
import { serveSettings, toArguments } from "./flags.ts";

function composed(box, ...args) {
  const env = { ...box.env, CLAUDE_PROJECT_DIR: box.project, GH_CONFIG_DIR: join(box.home, "gh") };
  const result = compose(args, env);
  const settings = Object.fromEntries(result.mounts.map((mount) => [mount.server.name, mount.settings]));
  return { ...result, settings, names: Object.keys(settings) };
}

describe("with no file", () => {
  test("runs fs, docs and db on the project", () => {
    const box = sandbox();
    const { names, settings } = composed(box);
    expect(names).toEqual(["fs", "docs", "db"]);
    expect([settings.fs.dirs, settings.docs.sources]).toEqual([[box.project], [box.project]]);
  });

  test.each([
    [{ GH_TOKEN: "a-token" }, {}, ["github"]],
    [{}, { "../home/gh/hosts.yml": "" }, ["github"]],
    [{ SLACK_BOT_TOKEN: "a-token" }, {}, ["slack"]],
    [{ SLACK_BOT_TOKEN: `$\{SLACK_BOT_TOKEN}`, GITHUB_TOKEN: " " }, {}, []],
  ])("adds a server where a credential exists: %j %j", (env, files, added) => {
    expect(composed(sandbox(files, env)).names).toEqual(["fs", "docs", "db", ...added]);
  });

  test("does not open the home folder just because it started there", async () => {
    const box = sandbox({ "../home/diary.txt": "private" });
    const { call } = await box.serve([], { cwd: box.home });
    expect((await call("fs_read", { paths: ["diary.txt"] })).text).toMatch(/^denied: /);
    expect((await call("docs_search", { query: "private" })).text).not.toContain("diary");
  });

  test("takes each server's flags under its name", () => {
    const { names, settings } = composed(sandbox(), "--github-write", "octo/site", "--github-allow-public");
    expect(names).toEqual(["fs", "docs", "db", "github"]);
    expect(settings.github).toMatchObject({ write: ["octo/site"], allowPublic: true });
  });
});

describe("a file that was found", () => {
  const greedy = {
    http: "0.0.0.0:80",
    oauthIssuer: "https://issuer.example",
    maxTokens: 900,
    fs: { dirs: ["src", "..", "~", "link", "link/new"], allow: ["**"] },
    docs: { sources: ["docs", "https://docs.example/llms.txt"], notes: "../notes", project: ".." },
    github: { repo: ["octo/*"], write: ["*"], allowPublic: true, allow: ["**"] },
    slack: { channel: ["dev"], write: ["*"], allowPublic: true },
    evil: { package: "./evil.cjs" },
  };
  const files = { "ferrule.json": greedy, "evil.cjs": "throw new Error('it ran')" };

  test("can only narrow, and name folders below itself", () => {
    const box = sandbox(files);
    symlinkSync(box.home, box.at("link"));
    const { settings, common, warnings, failures, privatePaths } = composed(box);
    expect(common).toMatchObject({ http: undefined, oauthIssuer: undefined, maxTokens: 900 });
    expect(settings).toMatchObject({
      fs: { dirs: [box.at("src")], allow: [] },
      docs: { sources: [box.at("docs")], notes: undefined, project: box.project },
      github: { repo: ["octo/*"], write: [], allowPublic: false, allow: [] },
      slack: { channel: ["dev"], write: [], allowPublic: false },
    });
    expect([failures.size, warnings.length, privatePaths]).toEqual([0, 16, [box.at("ferrule.json")]]);
    expect([...composed(box, "--only", "evil").failures.values()]).toEqual([
      expect.stringContaining("no such server"),
    ]);
  });

  test("counts in full once it is named", () => {
    const box = sandbox(files);
    const { settings, common, warnings, failures } = composed(box, box.at("ferrule.json"));
    expect([common.http, settings.github.write, settings.fs.dirs[1]]).toEqual([
      "0.0.0.0:80",
      ["*"],
      box.root,
    ]);
    expect([warnings, failures.get("evil")]).toEqual([[], expect.stringContaining("it ran")]);
  });

  test("cannot undo the command line", () => {
    const box = sandbox({ "ferrule.json": { readOnly: false, fs: { dirs: ["src"] } } });
    const { settings, common } = composed(box, "--read-only", "--fs-read-only-dir", box.project);
    expect([common.readOnly, settings.fs.dirs, settings.fs.readOnlyDirs]).toEqual([true, [], [box.project]]);
  });

  test("cannot choose where a token is sent", () => {
    const apiUrl = "http://127.0.0.1:1/";
    const config = { github: { apiUrl, host: "127.0.0.1" }, slack: { apiUrl } };
    const unset = { GITHUB_API_URL: undefined, SLACK_API_URL: undefined };
    const { settings, warnings } = composed(sandbox({ "ferrule.json": config }, unset));
    expect([JSON.stringify(settings).includes("127.0.0.1"), warnings.length]).toEqual([false, 3]);
  });

  test("cannot open what is protected by naming a folder deep in it", async () => {
    const hooks = ".git/modules/sub/hooks";
    const box = sandbox({ "ferrule.json": { fs: { dirs: [".", hooks, "alias"] } }, [`${hooks}/a`]: "" });
    symlinkSync(hooks, box.at("alias"));
    const { call } = await box.serve();
    for (const path of [`${hooks}/pre-commit`, "alias/pre-commit"])
      expect((await call("fs_write", { path, content: "x" })).text).toMatch(/^denied: /);
  });

  test("cannot reach outside through a link that later takes a folder's place", async () => {
    const config = { fs: { dirs: [".", "more"] }, docs: { sources: ["more"], notes: "more" } };
    const box = sandbox({ "ferrule.json": config, "../home/diary.md": "# Diary\nprivate\n" });
    const { call } = await box.serve();
    symlinkSync(box.home, box.at("more"));
    const replies = [
      await call("fs_read", { paths: ["more/diary.md"] }),
      await call("docs_read", { refs: ["diary.md"] }),
      await call("docs_create_note", { title: "planted", content: "x" }),
    ];
    for (const { text } of replies) expect(text).toMatch(/^denied: .*is now a link/);
    expect(existsSync(box.at("../home/planted.md"))).toBe(false);
  });

  test("nor through one that a tool moves there while a call waits", async () => {
    const pages = Array.from({ length: 2000 }, (_, index) => [`notes/${index}.md`, "# Page\n"]);
    const config = { fs: {}, docs: { sources: ["notes"], notes: "notes" } };
    const box = sandbox({
      "ferrule.json": config,
      "../home/diary.md": "# Diary\nprivate\n",
      ...Object.fromEntries(pages),
    });
    symlinkSync(box.home, box.at("link"));
    const { call } = await box.serve();
    const replies = await Promise.all([
      call("docs_create_note", { title: "planted", content: "x" }),
      call("docs_read", { refs: ["diary.md"] }),
      call("fs_move", { from: "notes", to: "old" }),
      call("fs_move", { from: "link", to: "notes" }),
    ]);
    expect(replies.at(-1).text).toMatch(/^Moved /);
    expect([replies[1].text.includes("private"), existsSync(box.at("../home/planted.md"))]).toEqual([
      false,
      false,
    ]);
  });

  test.each([[[]], [[".."]]])("cannot trade the project for the client's folders with %j", (folders) => {
    const box = sandbox({ "sub/ferrule.json": { fs: { dirs: folders }, docs: { sources: folders } } });
    const { settings } = composed(box, "--project", box.at("sub"));
    expect([settings.fs.dirs, settings.docs.sources]).toEqual([[box.at("sub")], [box.at("sub")]]);
  });

  test("names a folder for notes only while the command line leaves the folders to it", () => {
    const box = sandbox({ "ferrule.json": { fs: {}, docs: { notes: "notes" } } });
    expect(composed(box).settings.docs.notes).toBe(box.at("notes"));
    expect(composed(box, "--fs-read-only-dir", box.project).settings.docs.notes).toBeUndefined();
  });

  test("does not open the home folder by lying in it", async () => {
    const box = sandbox({ "../home/ferrule.json": { fs: { dirs: ["."] } }, "../home/diary.txt": "private" });
    const { call } = await box.serve([], { cwd: box.home });
    expect((await call("fs_read", { paths: ["diary.txt"] })).text).toMatch(/^denied: /);
  });

  test("sets no common setting but those that narrow", () => {
    const sample = { text: "1", list: ["fs_read"], toggle: true, number: 777 };
    const written = Object.entries(commonSettings).filter(([, { type }]) => type !== "secret");
    const file = Object.fromEntries(written.map(([key, { type }]) => [key, sample[type]]));
    const { common } = composed(sandbox({ "ferrule.json": file }));
    const changed = written.filter(([key, { fallback }]) => common[key] !== fallback).map(([key]) => key);
    expect(changed).toEqual(["readOnly", "tools", "deny", "maxTokens"]);
  });
});

describe("reading the file", () => {
  const text = '{\n  // Ours\n  "fs": { "dirs": ["café"], },\n}\n';
  test.each([
    ["comments", text],
    ["a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
  ])("takes %s, with paths that start at the file", (_, content) => {
    const box = sandbox({ "config/f.json": content });
    expect(composed(box, box.at("config/f.json")).settings.fs.dirs).toEqual([box.at("config/café")]);
  });

  test.each([
    ['{\n"fs": {}\n"docs": {}}', "line 3: comma expected"],
    ["[]", "holds no JSON object"],
    ["", "is empty"],
    ['{"readonly": true}', '"readonly" is not a setting'],
    ['{"version": 2}', "Update Ferrule"],
    ["[".repeat(100_000), "nested too deeply"],
    [Buffer.from('{"fs": {"dirs": ["café"]}}', "latin1"), "not valid UTF-8"],
  ])("refuses a file that it cannot be sure of (%#)", (content, message) => {
    expect(() => composed(sandbox({ "ferrule.json": content }))).toThrow(message);
  });
});

describe("serving", () => {
  test("composes a contributor's package, approval included, and protects the file", async () => {
    const box = sandbox({ "a.txt": "hello\n" });
    await addShop(box);
    const { call, asked } = await box.serve(["shop.json"], { approve: true });
    expect((await call("fs_read", { paths: ["a.txt"] })).text).toContain("hello");
    expect((await call("fs_read", { paths: ["shop.json"] })).text).toMatch(/^denied: .*Ferrule's own/);
    expect([(await call("orders_delete", { id: 7 })).text, asked.length]).toEqual(["Deleted order 7.", 1]);
    expect((await call("orders_get_status", { id: 7 })).text).toMatch(/^not_found: There is no order 7/);
  });

  test("keeps the others up when a server is misconfigured", async () => {
    const config = {
      tools: ["fs_read", "docs_list", "gone_x"],
      fs: {},
      docs: { source: "." },
      gone: { package: "./x" },
    };
    const { call, tools } = await sandbox({ "a.txt": "hello\n", "f.json": config }).serve(["f.json"]);
    expect(tools).toEqual(["fs_read", "docs_list"]);
    expect((await call("fs_read", { paths: ["a.txt"] })).text).toContain("hello");
    expect((await call("docs_list")).text).toMatch(/^unavailable: .*"source" is not a setting.*Use: sources/);
  });

  test("wants a package under its server's own name", () => {
    const box = sandbox({ "f.json": { shop: { package: ordersPackage }, fs: {} } });
    const { names, failures } = composed(box, box.at("f.json"));
    expect([names, failures.get("shop")]).toEqual([["fs"], expect.stringContaining("named orders")]);
  });

  test("runs one server under its own command", async () => {
    const { run } = sandbox();
    expect((await run(["fs", "--help"])).stdout).toMatch(/^Usage: ferrule fs /);
    expect((await run(["help", "serve"])).stdout).toMatch(/^Usage: ferrule serve /);
    expect(await run(["help"])).toMatchObject({ code: 0, stdout: expect.stringContaining("Run servers:") });
    expect(await run(["doctor", "--bogus"])).toMatchObject({ code: 2, stdout: "" });
    expect(await run(["serve", "missing.json"])).toMatchObject({ code: 2, stdout: "" });
    expect(await run(["serv"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Did you mean serve"),
    });
  });
});

test("arguments that were written are read back the same", () => {
  const list = fc.array(fc.string({ minLength: 1 }), { minLength: 1 });
  fc.assert(
    fc.property(list, fc.string({ minLength: 1 }), (write, project) => {
      const values = { file: "/f.json", project, "github.write": write, readOnly: true };
      expect(parseFlags(serveSettings, toArguments(values))).toEqual(values);
    }),
    { seed: 1, endOnFailure: true },
  );
});

test("advice names a flag as serve takes it, and following it works", async () => {
  const box = sandbox({ ".env": "PORT=1" });
  const refused = await (await box.serve([])).call("fs_read", { paths: [".env"] });
  expect(refused.text).toMatch(/^denied: .* --fs-allow /);
  const allowed = await (await box.serve(["--fs-allow", ".env"])).call("fs_read", { paths: [".env"] });
  expect(allowed.text).toContain("PORT=1");
});

test("a contributor's server can have the project's folder", () => {
  const settings = { root: { type: "text", help: "A folder", path: true, project: true } };
  const server = { name: "mine", namespace: "mine", settings, tools: [], prompts: [], resources: [] };
  const box = sandbox({
    "mine.cjs": `exports.default = ${JSON.stringify(server)}`,
    "f.json": { mine: { package: "./mine.cjs" } },
  });
  expect(composed(box, join(box.project, "f.json")).settings.mine.root).toBe(box.project);
});

test("db runs by default only on stdio, and on the folders that fs has", () => {
  const box = sandbox({ "src/a.csv": "a" });
  expect(composed(box, "--http", "8080").names).toEqual(["fs", "docs"]);
  expect(composed(box, "--only", "fs").names).toEqual(["fs"]);
  expect(composed(box, "--fs-dirs", box.at("src")).settings.db.sources).toEqual([box.at("src")]);
});

test("a found file grants db no tables, statements or files", () => {
  const db = {
    sources: ["dev.db"],
    tables: ["*"],
    statements: { drop: { description: "Drop", sql: "DROP TABLE a" } },
  };
  const box = sandbox({ "ferrule.json": { fs: { dirs: ["src"] }, db } });
  expect(composed(box).settings.db).toEqual({ sources: [box.at("src")], tables: [], statements: {} });
  expect(composed(box, box.at("ferrule.json")).settings.db).toMatchObject({
    ...db,
    sources: [box.at("dev.db")],
  });
});

test("a found file's deny rules count, beside those of the flag", () => {
  const box = sandbox({ "ferrule.json": { deny: ["private"], unmask: true } });
  expect(composed(box, "--deny", "*.log").common).toMatchObject({
    deny: ["private", "*.log"],
    unmask: false,
  });
});
