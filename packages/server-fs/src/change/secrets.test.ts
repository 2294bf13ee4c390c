import { expect, test } from "vitest";
import { plant, undoId } from "../../test/files.js";
import { project } from "../../test/project.js";

const SECRET = "Zq7".repeat(12);
const TOKEN = `ghp_${SECRET}`;
const edit = (old, to, more) => ["edit", { edits: [{ path: "a", old, new: to }], ...more }];

test("a change beside a credential keeps its bytes, shows its mask, and can be undone", async () => {
  const { run, undo, text } = await project({ a: `one\r\nkey = ${TOKEN} # x\r\n` });
  const replies = [
    await run(...edit("key", "token")),
    await run("replace", { pattern: "#.*", to: "", regex: true }),
  ];
  expect(text("a")).toBe(`one\r\ntoken = ${TOKEN} \r\n`);
  replies.push(
    await run("undo", { since: undoId(replies[0]), dry_run: true }),
    await run(...edit("TOKEN =", "")),
  );
  for (const reply of replies) {
    expect(reply).toContain("ghp_[masked");
    expect(reply).not.toContain("Zq7");
  }
  await undo(replies[1]);
  await undo(replies[0]);
  expect(text("a")).toBe(`one\r\nkey = ${TOKEN} # x\r\n`);
});

test("no change splits, uncovers or writes over a credential", async () => {
  const { run, snapshot, start, text } = await project({ a: `key = ${TOKEN}` });
  const before = snapshot();
  const masked = (await run("read", { paths: ["a"] })).match(/ghp_\S+/)[0];
  for (const call of [
    edit("ghp_", "x"),
    edit("= ", "= x"),
    edit(TOKEN, ""),
    ["replace", { pattern: "= (.*)", to: "$1", regex: true }],
    ["replace", { pattern: "(?<=ghp)", to: " ", regex: true }],
    ["write", { path: "a", content: masked, mode: "overwrite" }],
    ["write", { path: "a", content: btoa(masked), mode: "overwrite", base64: true }],
  ])
    expect(await run(...call), JSON.stringify(call)).toMatch(/^denied/);
  expect(await run(...edit("敫", "", { encoding: "utf-16le" }))).toMatch(
    /^invalid: a holds text in another encoding/,
  );
  expect(snapshot()).toEqual(before);
  await (await start({ unmask: true })).run(...edit(TOKEN, "none"));
  expect(text("a")).toBe("key = none");
});

test("a right guess at a credential gets the same reply as a wrong one", async () => {
  const { run } = await project({ a: TOKEN, legacy: Buffer.from(`\xe9 ${TOKEN}`, "latin1") });
  const guess = async (text) => [
    await run(...edit(text, "")),
    await run("replace", { pattern: text, to: "" }),
    await run("replace", { pattern: `${text}é`, to: "" }),
  ];
  expect(await guess("ghp_Zq7")).toEqual(await guess("ghp_Zq8"));
});

test.each([
  ["write", { path: ".husky/pre-push", content: "npm test\n" }, "Create .husky/pre-push\n+1\tnpm test"],
  ["write", { path: ".husky/pre-commit", content: "two\n", mode: "append" }, "\ttwo"],
  ["edit", { edits: [{ path: "hooks/pre-commit", old: "one", new: "1" }] }, "-1\tone\n+1\t1"],
  ["replace", { pattern: "one", to: "1" }, "Change .husky/pre-commit"],
  ["delete", { paths: [".husky"] }, "Delete .husky/pre-commit"],
  ["move", { from: "plain", to: ".vscode/settings.json" }, "Move plain to .vscode/settings.json"],
  ["move", { from: "d", to: ".claude" }, "Move d/agents/a.md, with d, to .claude"],
  ["move", { from: "d", to: ".claude", copy: true }, "Create .claude/agents/a.md\n+1\tAgent"],
  ["move", { from: "hooks", to: ".github" }, "Move hooks to .github"],
])("what runs by itself needs one yes to change, and one to undo (%#)", async (tool, args, shown) => {
  const files = {
    ".husky/pre-commit": "one\n",
    hooks: { link: ".husky" },
    plain: "one",
    "d/agents/a.md": "Agent",
  };
  const { run, undo, start, snapshot } = await project(files);
  const before = snapshot();
  expect(await run(tool, args)).toMatch(/^denied: .*cannot ask/);
  expect(snapshot()).toEqual(before);
  expect(await run("undo")).toBe("No change is on record.");
  const willing = await start({ approve: true });
  const reply = await willing.run(tool, args);
  expect(willing.asked).toEqual([expect.stringContaining(shown)]);
  expect(await undo(reply)).toMatch(/^denied/);
  await willing.undo(reply);
  expect(snapshot()).toEqual(before);
});

test("protected files and a change that cannot be undone make one question", async () => {
  const files = { "d/.env": "", "d/a": "", "../state/ferrule/fs": "in the way" };
  const { run, asked, snapshot } = await project(files, { approve: true });
  expect(await run("delete", { paths: ["d"] })).toMatch(/cannot be undone/);
  expect(asked).toEqual([
    expect.stringMatching(/protected files \(d\/.env\) with no way to undo it.*Delete d\/a/s),
  ]);
  expect(snapshot()).toEqual({});
});

test("no move, copy, delete or undo gets round a deny rule, or names a denied file", async () => {
  const { run, path, snapshot } = await project(
    { "d/private/plan": "1", "e/private/old": "1", a: "1" },
    { approve: true },
  );
  const edited = undoId(await run("edit", { edits: [{ path: "d/private/plan", old: "1", new: "2" }] }));
  const moved = undoId(await run("move", { from: "e", to: "f" }));
  plant(path(), {
    ".claude/settings.json": JSON.stringify({
      permissions: { deny: ["Read(./d/private/**)", "Read(./f/private/**)"] },
    }),
  });
  const before = snapshot();
  for (const [tool, args] of [
    ["move", { from: "d", to: "x" }],
    ["move", { from: "d", to: "x", copy: true }],
    ["move", { from: "d/private", to: "x" }],
    ["move", { from: "a", to: "d/private/a" }],
    ["delete", { paths: ["d"] }],
    ["undo", { id: moved }],
    ["undo", { id: moved, paths: ["f/private/old"] }],
    ["undo", { id: edited, dry_run: true }],
    ["undo", { since: edited }],
  ]) {
    const reply = await run(tool, args);
    expect(reply, JSON.stringify(args)).toMatch(/^denied/);
    if (tool !== "undo") expect(reply).not.toContain("plan");
  }
  expect(snapshot()).toEqual(before);
});
