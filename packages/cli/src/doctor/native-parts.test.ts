import { cpSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { pdf } from "../../../core/test/documents.js";
import manifest from "../../package.json" with { type: "json" };
import { cli, sandbox } from "../../test/sandbox.ts";

const REASON = "invalid ELF header";
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const files = {
  "pg.json": { db: { tables: ["orders"] } },
  "a.md": "# Keys\n",
  "a.py": "def rotate():\n    pass\n",
  "a.csv": "n\n1\n",
  "a.rtf": "{\\rtf1\\ansi Keys\\par}",
  "a.pdf": pdf([["Keys"]]),
  "a.png": Buffer.from(PNG, "base64"),
  "a.heic": Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"),
};

/** A copy of the command in which one package throws as it loads, or the grammars are gone. */
function brokenCopy(broken) {
  const box = sandbox(files, { DATABASE_URL: "postgres://127.0.0.1:9/a" });
  const copy = join(box.root, "copy");
  cpSync(dirname(cli), join(copy, "bin"), { recursive: true });
  for (const name of Object.keys(manifest.dependencies)) {
    const folder = join(copy, "node_modules", name);
    mkdirSync(dirname(folder), { recursive: true });
    if (name !== broken) symlinkSync(join(cli, "../../../node_modules", name), folder, "junction");
    else box.write(join(folder, "index.js"), `throw new Error("${REASON}")`);
  }
  if (broken === "grammars") rmSync(join(copy, "bin/grammars"), { recursive: true });
  return (...args) => box.run(args, { script: join(copy, "bin/start.js") });
}

const PARTS = [
  ["libsql", "libsql", "docs_search query=keys"],
  ["@vscode/ripgrep", "ripgrep", "fs_search pattern=Keys"],
  ["sharp", "sharp", "fs_read paths=a.png"],
  ["heic-decode", "libheif", "fs_read paths=a.heic"],
  ["@firecrawl/anydoc", "anydoc", "fs_read paths=a.rtf"],
  ["@embedpdf/pdfium", "PDFium", "fs_read paths=a.pdf"],
  ["@sqlite.org/sqlite-wasm", "sqlite-wasm", 'db_query {"sql":"SELECT(1)"}'],
  ["libpg-query", "libpg-query", 'db_query {"sql":"SELECT(n)FROM(orders)"} --config pg.json'],
  ["grammars", "grammar", "fs_read paths=a.py#rotate"],
  ["@napi-rs/xattr", "xattr", 'fs_edit {"edits":[{"path":"a.md","old":"Keys","new":"Locks"}]}'],
];

test("every package that the command installs has a row", () => {
  expect(PARTS.map(([name]) => name).sort()).toEqual(
    [...Object.keys(manifest.dependencies), "grammars"].sort(),
  );
});

test.each(PARTS.filter(([, part]) => part !== "xattr" || process.platform !== "win32"))(
  "when %s does not load, `doctor` and a call both say so",
  async (broken, part, call) => {
    const ferrule = brokenCopy(broken);
    const cause = `${part} cannot (?:be loaded|run) \\(.*Install Ferrule again`;
    const { stdout, stderr } = await ferrule("call", ...call.split(" "));
    expect(stdout + stderr).toMatch(new RegExp(`^unavailable: (?:The \\w+ )?${cause}`));
    const { findings } = JSON.parse((await ferrule("doctor", "--json")).stdout);
    expect(findings.filter(({ subject }) => subject === "native parts")).toMatchObject([
      { state: "ok", message: expect.not.stringContaining(part) },
      { state: "failed", message: expect.stringMatching(cause) },
    ]);
  },
);

test("an edit that was made is reported as made, though its grammar does not load", async () => {
  const edits = [{ path: "a.py", old: "pass", new: "return 1" }];
  expect(await brokenCopy("grammars")("call", "fs_edit", JSON.stringify({ edits }))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/return 1.*Left out: a.py, not checked.*python grammar cannot be loaded/s),
  });
});
