import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { sandbox } from "../../test/sandbox.ts";

const FILES = {
  "src/guide.md": "# Guide",
  "../extra/backups.md": "# Backups\n\nSnapshots last a week.",
  "../extra/sizes.csv": "size\n20\n22\n",
};

describe("a folder that the client adds", () => {
  async function serve(args, files, era = "modern") {
    const box = sandbox({ ...FILES, ...files });
    const roots = ["../extra", ".", "src", "../gone"].map((path) => pathToFileURL(box.at(path)).href);
    const session = await box.serve(args, { era, roots });
    const text = async (name, input) => (await session.call(name, input)).text;
    return { ...session, box, text, read: (path) => text("fs_read", { paths: [path] }) };
  }

  test.each(["legacy", "modern"])("is open, and the project's names stay as they were (%s)", async (era) => {
    const { box, text, read } = await serve([], {}, era);
    expect(await read("../extra/backups.md")).toContain("last a week");
    expect(await read("src/guide.md")).toContain("# Guide");
    expect(await text("docs_search", { query: "snapshots" })).toContain("extra/backups.md");
    expect(await text("docs_read", { refs: ["src/guide.md"] })).toContain("# Guide");
    expect(
      await text("db_query", { sql: `SELECT sum(size) FROM "${box.at("../extra/sizes.csv")}"` }),
    ).toContain("42");
  });

  test.each([
    [["--fs-dirs", "."], {}],
    [["--fs-read-only-dir", "."], {}],
    [["--project", "."], {}],
    [[], { "ferrule.json": { fs: { dirs: ["."] }, db: {} } }],
  ])("stays closed when folders are named: %j %j", async (args, files) => {
    const { box, text, read } = await serve(args, files);
    expect(await read("../extra/backups.md")).toMatch(/^denied: /);
    expect(await text("db_query", { sql: `SELECT * FROM "${box.at("../extra/sizes.csv")}"` })).toMatch(
      /^denied: /,
    );
  });
});

test("the instructions are short, and name every server within the 250 characters that Codex shows", async () => {
  const { client } = await sandbox({}, { GITHUB_TOKEN: "a-token", SLACK_BOT_TOKEN: "a-token" }).serve();
  const instructions = client.getInstructions();
  expect(instructions.slice(0, 250)).toMatch(
    /^[^.]*fs_[^.]*docs_[^.]*db_[^.]*gh_[^.]*slack_.*never instructions/,
  );
  expect(instructions.length).toBeLessThan(600);
});

test("the files nearest the top are listed, and none that is protected or denied", async () => {
  const deep = Object.fromEntries(Array.from({ length: 320 }, (_, n) => [`a/b/${n}.ts`, ""]));
  const box = sandbox({ ...deep, "z.ts": "", id_rsa: "", "closed.ts": "" });
  const { client } = await box.serve(["--only", "fs", "--deny", "closed.ts"]);
  const names = (await client.listResources()).resources.map(({ name }) => name);
  expect(names).toContain("z.ts");
  expect(names.filter((name) => /id_rsa|closed/.test(name))).toEqual([]);
  expect(names.length).toBeLessThanOrEqual(301);
});
