import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pdf } from "../../packages/core/test/documents.js";
import { sqlite } from "../../packages/server-db/test/project.js";
import { project } from "./machine.js";

const GUIDE = { "docs/ops/guide.md": "# Keys\r\n\r\nRotate the signing key monthly.\r\n" };
const HIT = "docs/ops/guide.md#keys | Keys\n> Rotate the signing key monthly.";
const QUERY = { query: "rotating keys" };

test("indexes, searches and reads a folder, and follows its changes", async () => {
  const { start, path, write } = project({ ...GUIDE, "report.pdf": pdf([["Quarterly walrus"]]) });
  const { text, subscribe } = await start("docs");
  expect(await text("docs_search", { ...QUERY, in: "docs\\ops" })).toBe(HIT);
  expect(await text("docs_search", { query: "walrus" })).toBe("report.pdf#p1\n> Quarterly walrus");
  for (const ref of ["docs\\ops\\guide.md#keys", `${path("DOCS/ops/guide.md")}#keys`])
    expect(await text("docs_read", { refs: [ref] })).toContain("> Rotate the signing key");

  let updates = 0;
  await subscribe("docs://documents/docs/ops/guide.md", () => updates++);
  write({ "docs/ops/guide.md": "A narwhal.", "docs/new/more.md": "An axolotl." });
  await expect.poll(() => updates, { timeout: 20_000 }).toBeGreaterThan(0);
  expect(await text("docs_search", { query: "narwhal axolotl" })).toMatch(/^(?=.*guide.md)(?=.*more.md)/s);
});

test.each([
  ["junk", (bytes) => bytes.fill(7)],
  ["damaged after its header", (bytes) => bytes.fill(255, 16_384)],
  ["of another version", (bytes) => bytes.fill(9, 60, 64)],
])("two servers share an index, which is built again once it is %s", async (_, damage) => {
  const { start, unixPath } = project(GUIDE);
  const servers = await Promise.all([start("docs"), start("docs")]);
  expect(await Promise.all(servers.map(({ text }) => text("docs_search", QUERY)))).toEqual([HIT, HIT]);
  for (const server of servers) await server.close();

  const indexes = unixPath("../AppData/Local/ferrule/cache/docs/indexes");
  const files = readdirSync(indexes).filter((name) => name.endsWith(".db"));
  expect(files).toHaveLength(1);
  const file = join(indexes, files[0]);
  sqlite("PRAGMA wal_checkpoint(TRUNCATE)")(file);
  writeFileSync(file, damage(readFileSync(file)));
  expect(await (await start("docs")).text("docs_search", QUERY)).toBe(HIT);
});

test("saves a note, and adds to it", async () => {
  const { start, read } = project(GUIDE);
  const { text } = await start("docs", [".", "--notes", "notes"]);
  await text("docs_create_note", { title: "Aux", content: "A walrus." });
  await text("docs_create_note", { title: "Aux", content: "A narwhal.", append: true });
  expect(read("notes/aux-note.md")).toBe("# Aux\n\nA walrus.\n\nA narwhal.\n");
  expect(await text("docs_search", { query: "narwhal" })).toContain("notes/aux-note.md");
});

test("looks up a symbol in each kind of library", async () => {
  const site = ".venv/Lib/site-packages";
  const crate = "../.cargo/registry/src/index.crates.io-0/kit-1.0.0";
  const { start, path } = project({
    "package.json": '{"dependencies":{"@acme/kit":"1"}}',
    "node_modules/@acme/kit/package.json": '{"name":"@acme/kit","version":"1.0.0","types":"lib/index.d.ts"}',
    "node_modules/@acme/kit/lib/index.d.ts": 'export * from "./more/run.js";',
    "node_modules/@acme/kit/lib/more/run.d.ts": "/** From npm. */\nexport declare function run(): void;",
    [`${site}/kit-1.0.dist-info/METADATA`]: "Name: kit\r\n",
    [`${site}/kit-1.0.dist-info/RECORD`]: "kit/__init__.py,,\r\nkit/more/_run.py,,\r\n",
    [`${site}/kit/__init__.py`]: "from .more._run import run\r\n",
    [`${site}/kit/more/_run.py`]: 'def run():\r\n    """From PyPI."""\r\n',
    "go.mod": "module shop\r\n\r\nrequire example.com/Kit v1.0.0\r\n",
    "../go/pkg/mod/example.com/!kit@v1.0.0/more/run.go": "package more\n\n// From Go.\nfunc Run() {}\n",
    "Cargo.toml": '[package]\r\nname = "shop"\r\n[dependencies]\r\nkit = "1"\r\n',
    "Cargo.lock":
      '[[package]]\r\nname = "kit"\r\nversion = "1.0.0"\r\nsource = "registry+https://example.com"\r\n',
    [`${crate}/Cargo.toml`]: '[package]\nname = "kit"\nversion = "1.0.0"\n',
    [`${crate}/src/lib.rs`]: "mod more;\npub use more::run;\n",
    [`${crate}/src/more/mod.rs`]: "/// From crates.io.\npub fn run() {}\n",
  });
  // On Windows, Go and Cargo pay no heed to HOME.
  const { text } = await start("docs", [], { env: { HOME: path("../elsewhere") } });
  for (const [ref, comment] of Object.entries({
    "npm:@acme/kit#run": "From npm.",
    "pypi:kit#run": "From PyPI.",
    "go:example.com/Kit/more#Run": "From Go.",
    "crate:kit#run": "From crates.io.",
  }))
    expect.soft(await text("docs_read", { refs: [ref] })).toContain(comment);
});
