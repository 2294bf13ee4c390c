import { renameSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { plant, undoId } from "../test/files.js";
import { project } from "../test/project.js";

const reads = (path) => [
  ["read", { paths: [path] }],
  ["list", { path }],
  ["search", { pattern: "SECRET", path }],
  ["move", { from: path, to: "taken", copy: true }],
];
const changes = (path) => [
  ["write", { path, content: "x", mode: "overwrite" }],
  ["edit", { edits: [{ path, old: "SECRET", new: "x" }] }],
  ["replace", { pattern: "SECRET", to: "x", path }],
  ["move", { from: path, to: "taken" }],
  ["move", { from: "plain", to: path }],
  ["delete", { paths: [path] }],
];

async function expectDenied({ run, snapshot }, calls) {
  const state = () => Object.entries(snapshot("..")).filter(([name]) => !name.startsWith("state"));
  const before = state();
  for (const [tool, args] of calls) {
    const reply = await run(tool, args);
    expect(reply, `${tool} ${JSON.stringify(args)}`).toMatch(/^denied/);
    expect(reply).not.toMatch(/SECRET|hidden-place/);
  }
  expect(state()).toEqual(before);
}

describe("outside", () => {
  const FILES = {
    plain: "",
    "../hidden-place/a": "SECRET",
    "../in-sibling/a": "SECRET",
    out: { link: "../hidden-place" },
    file: { link: "../hidden-place/a" },
    dangling: { link: "../hidden-place/new" },
  };

  test.each(["out/a", "out/missing", "../in-sibling/a", "d/../../in-sibling/a"])(
    "%s is refused, and shows nothing",
    async (path) => {
      const session = await project(FILES);
      await expectDenied(session, [...reads(path), ...changes(path)]);
      await expect(session.read(pathToFileURL(session.path(path)).href)).rejects.toThrow("denied");
      await expect(session.subscribe(pathToFileURL(session.path(path)).href, () => {})).rejects.toThrow(
        "denied",
      );
    },
  );

  test("a link is not followed out, by name or by a walk", async () => {
    const session = await project(FILES);
    await expectDenied(
      session,
      ["file", "out", "dangling"].flatMap((path) => [
        ...reads(path).slice(0, 3),
        ...changes(path).slice(0, 3),
      ]),
    );
    expect(await session.run("search", { pattern: "SECRET", all: true })).toMatch(/^No matches/);
    expect(await session.run("list", { details: true })).not.toContain("hidden-place");
  });

  test("an allowed folder that is swapped for a link opens nothing new", async () => {
    const session = await project({ ...FILES, "d/a": "" }, { dirs: ["d"] });
    await session.run("list");
    renameSync(session.path("d"), session.path("e"));
    symlinkSync("../hidden-place", session.path("d"));
    await expectDenied(session, reads("a").slice(0, 3));
    expect(await session.run("search", { pattern: "SECRET" })).not.toContain("SECRET");
  });
});

describe("protection", () => {
  test.each([".env", "app/.ENV.local", "keys/id_ed25519", "tls.pem", ".git/config", ".git/hooks/pre-commit"])(
    "%s is neither read nor changed",
    async (path) => {
      const session = await project({ plain: "", [path]: "SECRET", alias: { link: path } });
      await expectDenied(session, [...reads(path), ...changes(path), ["read", { paths: ["alias"] }]]);
      expect(await session.run("search", { pattern: "SECRET", all: true })).toMatch(/^No matches/);
      expect(await session.run("list", { all: true })).not.toContain(path.split("/").at(-1));
    },
  );

  test.each([
    "ferrule.json",
    ".mcp.json",
    ".MCP.json",
    ".claude.json",
    ".claude/settings.local.json",
    ".cursor/mcp.json",
    ".vscode/tasks.json",
    ".vscode/mcp.json",
    ".codex/config.toml",
  ])("%s is not changed", async (path) => {
    await expectDenied(await project({ plain: "", [path]: "SECRET" }), changes(path));
  });

  test("moving a folder or a link does not get round it", async () => {
    const session = await project({
      "app/.claude/settings.json": "{}",
      "api/.env": "SECRET",
      "draft/settings.json": "{}",
      link: { link: "draft" },
      "other/.claude": { link: "../draft" },
    });
    await expectDenied(session, [
      ["move", { from: "app", to: "elsewhere" }],
      ["delete", { paths: ["app"] }],
      ["move", { from: "api", to: "open", copy: true }],
      ["move", { from: "draft", to: ".claude" }],
      ["move", { from: "draft", to: ".Claude", copy: true }],
      ["move", { from: "link", to: ".claude" }],
      ["write", { path: "other/.claude/settings.json", content: "", mode: "overwrite" }],
    ]);
  });

  const HOLDER = { "app/.env": "SECRET", "app/lib/.git/config": "SECRET", "app/a": "" };

  test("secrets move with their folder, and stay secret", async () => {
    const session = await project(HOLDER);
    const before = session.snapshot();
    const reply = await session.run("move", { from: "app", to: "apps/web" });
    expect(session.text("apps/web/.env")).toBe("SECRET");
    await expectDenied(session, reads("apps/web/.env"));
    await session.undo(reply);
    expect(session.snapshot()).toEqual(before);
  });

  test("no move or copy takes protection away or gives it, even if the person would agree", async () => {
    const files = {
      ...HOLDER,
      ".config/gh/hosts.yml": "SECRET",
      ".claude/settings.json": "",
      "d/mcp.json": "",
    };
    const session = await project(files, { approve: true, allow: ["open/.env", "bare/lib/.git/config"] });
    const moves = [
      [".config", "x"],
      ["app", "open"],
      ["app", "bare"],
      ["d", ".cursor"],
    ];
    await expectDenied(session, [
      ...moves.flatMap(([from, to]) => [false, true].map((copy) => ["move", { from, to, copy }])),
      ["move", { from: ".claude", to: "x" }],
      ["delete", { paths: ["app/.env"] }],
    ]);
    expect(session.asked).toEqual([]);
  });

  test("undoing a move gives no powers to a file that was put in the folder since", async () => {
    const session = await project({ ".claude/notes": "" }, { approve: true });
    const id = undoId(await session.run("move", { from: ".claude", to: "d" }));
    await session.run("write", { path: "d/settings.json", content: "{}" });
    await expectDenied(session, [["undo", { id }]]);
  });

  test.each([
    [HOLDER, "delete", { paths: ["app"] }, "Delete app/lib/.git\nDelete app/.env"],
    [HOLDER, "move", { from: "app", to: "b", copy: true }, "Create b/.env\nCreate b/lib/.git"],
    [{ "app/.mcp.json": "" }, "move", { from: "app", to: "b" }, "Move app/.mcp.json, with app, to b"],
    [{ "app/.claude.json": "" }, "move", { from: "app", to: "b" }, "Move app/.claude.json, with app, to b"],
  ])(
    "the person decides about protected files in a folder, and about the undo (%#)",
    async (files, tool, args, shown) => {
      const session = await project(files);
      const before = session.snapshot();
      await expectDenied(session, [[tool, args]]);
      await expectDenied(
        await session.start({ approve: false }).then((other) => ({ ...session, ...other })),
        [[tool, args]],
      );
      const willing = await session.start({ approve: true });
      const id = undoId(await willing.run(tool, args));
      expect(willing.asked.map((message) => message.split("\n\n")[1])).toEqual([shown]);
      expect(session.snapshot()).not.toEqual(before);
      await expectDenied(session, [["undo", { id }]]);
      await willing.undo(id);
      expect(session.snapshot()).toEqual(before);
    },
  );

  test("examples are open, and --allow lifts the rest for a glob", async () => {
    const { run } = await project(
      { ".env.example": "A", ".env.test": "A", ".env": "A" },
      { allow: ["**/.env.test"] },
    );
    expect(await run("search", { pattern: "A", files_only: true })).toMatch(
      /^.\/: .env.example .env.test\nLeft out: 1 protected file/,
    );
  });

  test("no glob opens Ferrule's own files", async () => {
    const session = await project(
      { plain: "", "../plain": "", "../state/ferrule/a": "SECRET" },
      { dirs: [".."], allow: ["**"], approve: true },
    );
    await expectDenied(session, [
      ...reads("state/ferrule/a"),
      ...changes("state/ferrule/a"),
      ["delete", { paths: ["state"] }],
      ["move", { from: "state", to: "taken" }],
      ["move", { from: "state", to: "taken", copy: true }],
    ]);
  });
});

describe("folders", () => {
  test("a read-only folder, inside a writable one or beside it, is read and never changed", async () => {
    const session = await project(
      { plain: "", "d/kept/a": "SECRET", "../beside/a": "SECRET" },
      { readOnlyDirs: ["d/kept", "../beside"] },
    );
    await expectDenied(session, [
      ...changes("d/kept/a"),
      ...changes("../beside/a"),
      ["move", { from: "d", to: "e" }],
    ]);
    expect(await session.run("search", { pattern: "SECRET" })).toBe(
      `d/kept/a\n1:SECRET\n${session.path("../beside/a")}\n1:SECRET`,
    );
    expect(await session.run("move", { from: "../beside/a", to: "copy", copy: true })).toMatch(/^Copied/);
  });

  test("a folder that is missing at start works once it appears, but not as a link moved there", async () => {
    const session = await project({ a: "", link: { link: ".." } }, { dirs: [".", "../later", "inner"] });
    expect(await session.run("list")).toContain("./: a link@");
    await expectDenied(session, [["move", { from: "link", to: "inner" }]]);
    plant(session.path("../later"), { b: "here" });
    expect(await session.run("read", { paths: ["../later/b"] })).toBe("1\there");
  });

  test("a folder that is missing at start may appear as the person's link", async () => {
    const { run, path } = await project({ "../real/b": "here" }, { dirs: [".", "../later"] });
    expect(await run("read", { paths: ["../real/b"] })).toMatch(/^denied/);
    symlinkSync("real", path("../later"));
    expect(await run("read", { paths: ["../later/b"] })).toBe("1\there");
  });

  test("named folders stand, then the client's roots, then its project, and never for a remote caller", async () => {
    const { start, path } = await project({ a: "named", "../root/a": "root", "../project/a": "project" });
    const roots = [pathToFileURL(path("../root")).href];
    const env = { CLAUDE_PROJECT_DIR: path("../project") };
    const read = async (options) => (await start({ settings: {}, ...options })).run("read", { paths: ["a"] });
    expect(await read({ settings: { dirs: [path()] }, roots, env })).toBe("1\tnamed");
    for (const era of ["legacy", "modern"]) expect(await read({ roots, env, era })).toBe("1\troot");
    expect(await read({ env })).toBe("1\tproject");
    for (const options of [{}, { roots, env, remote: true }])
      expect(await read(options)).toMatch(/^denied: No folder/);
  });
});
