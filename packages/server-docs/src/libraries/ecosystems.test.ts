import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder, open, write } from "../../test/world.js";

const under = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${prefix}/${path}`, text]));

describe("Python", () => {
  const site = ".venv/lib/python3.12/site-packages";
  const KIT = under(site, {
    "Py_Kit-2.0.dist-info/METADATA":
      "Name: Py-Kit\nDescription-Content-Type: text/markdown\n\n# Kit\n\nA walrus.",
    "Py_Kit-2.0.dist-info/RECORD": ["__init__", "_client", "_base", "tools"]
      .map((name) => `kit/${name}.py,,\n`)
      .join(""),
    "kit/__init__.py": "from ._client import *\nfrom ._base import _make as make\nimport os\n",
    "kit/_base.py": 'class Root:\n    def close(self): "Of the root."\ndef _make(size): ...\n',
    "kit/_client.py": `\ufefffrom ._base import Root
__all__ = ["Client"]
class Left(Root): ...
class Right(Root):
    def close(self): "Of the right."
class Client(Left, Right):
    def __init__(self):
        self.timeout = 5
    def get(self, url: str) -> bytes:
        """Fetches a narwhal."""
        return secret_body()
`.replaceAll("\n", "\r\n"),
    "kit/tools.py": `TOKEN = "ghp_${"a1B2c3D4e5F6".repeat(3)}"\ndef retry(times): ...\n`,
  });

  test("gives the README, and symbols through re-exports and bases", async () => {
    const project = folder({ ...KIT, "pyproject.toml": '[project]\ndependencies = ["py.kit>=2", "gone"]' });
    const { read, search, list, resource } = await open({ project });
    expect(await list("pypi:")).toBe("pypi:gone\npypi:py-kit");
    expect(await read("pypi:Py_Kit")).toContain("> # Kit");
    expect(await read("pypi:kit#kit.Client.get")).toBe(
      'pypi:py-kit/api#Client.get | py-kit 2.0\n>     def get(self, url: str) -> bytes:\n>         """Fetches a narwhal."""',
    );
    expect(await read("pypi:kit#Client.close")).toContain("Of the right.");
    expect(await read("pypi:kit#Client.timeout", "pypi:kit#make")).toMatch(/timeout = 5.*_make\(size\)/s);
    for (const ref of ["kit#retry", "kit#tools.retry", "kit.tools#retry"])
      expect(await read(`pypi:${ref}`)).toContain("retry(times)");
    for (const name of ["Client.retry", "client.make", "os"])
      expect(await read(`pypi:kit#${name}`)).toMatch(/^not_found/);
    expect(await read("pypi:kit#TOKEN")).toContain("[masked");
    expect(await search("narwhal", { in: "pypi:" })).toMatch(
      /#Client\.get.*Left out: pypi:gone, not installed/s,
    );
    expect(await resource("docs://lib/pypi:kit/api/retry")).toMatchObject({ mimeType: "text/x-python" });
  });

  test("takes names as code writes them, and tells apart the packages that share a folder", async () => {
    const calls = ["a", "b", "c", "d", "e"];
    const project = folder(
      under(site, {
        "web-1.dist-info/METADATA": "",
        "cloud_b-1.dist-info/METADATA": "",
        "web-1.dist-info/top_level.txt": "web",
        "web/__init__.py": calls.map((name) => `def ${name}(): ">>> wb.${name}()"\n`).join(""),
        "web/db/__init__.py": "",
        "web/db/models.py": "class Field: ...",
        "cloud_a-1.dist-info/RECORD": "google/cloud/a/__init__.py,,",
        "google/cloud/a/__init__.py": 'class Client: "Of a."',
        "cloud_b-1.dist-info/RECORD": "google/cloud/b/__init__.py,,\ngoogle/cloud/b/blob.py,,",
        "google/cloud/b/__init__.py": 'class Client: "Of b."',
        "google/cloud/b/blob.py": "class Blob: ...",
      }),
    );
    const { read, search } = await open({ project });
    for (const ref of ["web#models.Field", "web.db.models.Field"])
      expect(await read(`pypi:${ref}`)).toMatch(/^pypi:web\/api\/db\/models#Field/);
    expect(await read("pypi:web#wb.c")).toContain("def c()");
    expect(await read("pypi:web#made")).toMatch(/^not_found.*Left out: names that are made at run time/s);
    expect(await read("pypi:google.cloud.b#Client")).toContain("Of b.");
    expect(await read("pypi:google.cloud.b.blob#Blob")).toContain("class Blob");
    expect(await search("blob", { in: "pypi:google.cloud.b" })).toContain("#Blob");
    expect(await read("pypi:google.cloud#Client")).toMatch(/^invalid: 2 packages share .*cloud-a, cloud-b/);
  });

  test("a deny rule holds from the moment it is written", async () => {
    const project = folder(KIT);
    const { read, search } = await open({ project });
    expect(await read("pypi:kit#Client.get")).toContain("narwhal");
    write(project, { ".claude/settings.json": '{"permissions":{"deny":["Read(_client.py)"]}}' });
    expect(await read("pypi:kit#Client.get")).toMatch(/^not_found.*Left out: 1 source file/s);
    expect(await search("narwhal", { in: "pypi:kit" })).not.toContain("Fetches");
  });

  test("an editable install is read inside the project, and no path leads outside", async () => {
    const outside = folder({ "far/__init__.py": "def leaked(): ..." });
    const project = folder({ "src/near/__init__.py": "def kept(): ..." });
    for (const [name, target] of Object.entries({ near: join(project, "src"), far: outside }))
      write(
        project,
        under(site, {
          [`${name}-1.dist-info/RECORD`]: `${name}.pth,,`,
          [`${name}-1.dist-info/METADATA`]: "",
          [`${name}.pth`]: target,
        }),
      );
    write(
      project,
      under(site, { "link-1.dist-info/RECORD": "link/__init__.py,,", "link-1.dist-info/METADATA": "" }),
    );
    symlinkSync(join(outside, "far"), join(project, site, "link"), "junction");
    const { read } = await open({ project });
    expect(await read("pypi:near#kept")).toContain("def kept()");
    expect(await read("pypi:far#leaked")).toMatch(/^denied/);
    expect(await read("pypi:link#leaked")).toMatch(/^not_found/);
  });
});

test("Go symbols come from the required version, through aliases and embedding", async () => {
  const outside = folder({ "far.go": "package far\nfunc Leaked() {}" });
  const cache = folder({
    "x.io/!kit/v2@v2.0.0/kit.go": "package kit\nfunc Old() {}",
    ...under("x.io/!kit/v2@v2.1.0", {
      "kit.go": `package kit
import "x.io/Kit/v2/internal/core"
type Level = core.Level
type group struct{}
// Get adds a route.
func (g *group) Get(path string) {}
type Engine struct {
\tgroup
\tDebug bool // Prints more.
\thidden int
}
// The modes.
const (
\tFast = iota
\tSlow
)
`,
      "kit_test.go": "package kit\nfunc TestIt() {}",
      "internal/core/core.go": 'package core\ntype Level int\nfunc (l Level) String() string { return "" }',
      "json/json.go": "package json\nfunc Parse() {}",
    }),
  });
  const project = folder({
    "go.mod": `module app\nrequire (\n\tx.io/Kit/v2 v2.1.0\n\tx.io/far v1.0.0 // indirect\n)\nrequire x.io/v v1.0.0\nreplace x.io/far => ${outside}\n`,
    "vendor/x.io/v/v.go": "package v\nfunc Vendored() {}",
  });
  const { read, list } = await open({ project }, { env: { GOMODCACHE: cache } });
  const kit = (name) => read(`go:x.io/Kit/v2${name}`);
  expect(await list("go:")).toBe("go:x.io/Kit/v2\ngo:x.io/v");
  expect(await kit("#Engine.Get")).toMatch(
    /v2\.1\.0\n> +\/\/ Get adds a route.\n> +func \(g \*group\) Get\(path string\)$/,
  );
  expect(await kit("#kit.Engine")).toMatch(/Debug bool \/\/ Prints more.\n> \/\/ Members from group: Get$/);
  expect(await kit("#Level.String")).toContain("String() string");
  expect(await kit("#Slow")).toContain("> // The modes.\n> const Slow");
  for (const name of ["/json#Parse", "#json.Parse", "#Parse"])
    expect(await kit(name)).toContain("func Parse()");
  for (const name of ["#Old", "#TestIt", "#Engine.hidden", "@v2.0.0"])
    expect(await kit(name)).toMatch(/^not_found/);
  expect(await read("go:x.io/v#Vendored")).toContain("func Vendored()");
  expect(await read("go:x.io/far#Leaked")).toMatch(/^denied/);
});

test("Rust symbols come through use, wrapping macros, traits and other crates", async () => {
  const locked = (name, version, dependencies = [], source = 'source = "registry+x"') =>
    `[[package]]\nname = "${name}"\nversion = "${version}"\n${source}\ndependencies = ${JSON.stringify(dependencies)}\n`;
  const crate = (name, version, files) =>
    under(`registry/src/index/${name}-${version}`, { "Cargo.toml": `[package]\nname = "${name}"`, ...files });
  const cargo = folder({
    "secret.rs": "pub fn leaked() {}",
    ...crate("my-kit", "1.0.0", {
      "src/lib.rs": `mod pool;\nmod other;\ncfg_sync! {\n    pub mod sync;\n}\npub use self::pool::{Pool, open as connect};\npub use base::*;\n#[path = "../../../../../secret.rs"]\npub mod far;`,
      "src/pool.rs":
        "/// Holds sockets.\npub struct Pool { size: u8 }\npub fn open() {}\nimpl base::Close for Pool {}\n#[macro_export]\nmacro_rules! pool { () => {} }",
      "src/other.rs":
        "struct Pool;\nimpl Pool { pub fn stray() {} }\nimpl crate::Pool {\n    /// Waits.\n    pub fn drain(&self) {}\n    fn inner() {}\n}",
      "src/sync.rs": "pub mod mpsc { pub fn channel(size: usize) {} }",
    }),
    ...crate("my-kit", "2.0.0", { "src/lib.rs": "pub fn newer() {}" }),
    ...crate("base", "1.0.0", { "src/lib.rs": "pub trait Close { fn close(&self) {} }" }),
  });
  const lock = [
    locked("app", "0.1.0", ["my-kit 1.0.0"], ""),
    locked("my-kit", "1.0.0", ["base"]),
    locked("my-kit", "2.0.0"),
    locked("base", "1.0.0"),
  ];
  const { read, list } = await open(
    { project: folder({ "Cargo.lock": lock.join("") }) },
    { env: { CARGO_HOME: cargo } },
  );
  const kit = (name) => read(`crate:my_kit#${name}`);
  expect(await list("crate:")).toBe("crate:my-kit");
  expect(await kit("far::leaked")).toContain("Left out: 1 source file");
  expect(await kit("Pool::drain")).toContain(
    "crate:my-kit/api#Pool.drain | my-kit 1.0.0\n>     /// Waits.\n>     pub fn drain(&self)",
  );
  expect(await kit("my_kit::Pool::close")).toContain("fn close(&self)");
  expect(await kit("connect")).toContain("exported as connect\n> pub fn open()");
  expect(await kit("pool!")).toContain("macro_rules! pool");
  for (const name of ["sync::mpsc::channel", "mpsc::channel"])
    expect(await kit(name)).toContain("channel(size: usize)");
  for (const name of ["Pool::stray", "Pool::inner", "Pool.size", "newer", "far::leaked"])
    expect(await kit(name)).toMatch(/^not_found/);
  expect(await read("crate:my-kit@2#newer")).toContain("crate:my-kit@2.0.0/api#newer");
});

test("Go's names are taken as its tools write them, and its standard library is not called missing", async () => {
  const project = folder({
    "go.mod": "module app\n\nrequire example.com/cli/v2 v2.1.0\n",
    "vendor/example.com/cli/v2/a.go": "package cli\n\ntype App struct{}\n\nfunc (a *App) Run() {}\n",
  });
  const { read } = await open({ project });
  for (const ref of ["cli#(*App).Run", "example.com/cli#App.Run", "example.com/cli/v2.App.Run"])
    expect(await read(`go:${ref}`)).toContain("func (a *App) Run()");
  expect(await read("go:example.com/cli/v3#App")).toMatch(/^not_found: .* is not installed/);
  expect(await read("go:net/http#Get")).toContain("the standard library is not covered");
});

test("a Rust variant comes with its data, and a type inside any macro is found", async () => {
  const project = folder({
    "Cargo.lock": '[[package]]\nname = "kit"\nversion = "1.0.0"\nsource = "registry+index"\n',
    "vendor/kit/Cargo.toml": '[package]\nname = "kit"\nversion = "1.0.0"\n',
    "vendor/kit/src/lib.rs": `pub struct Json<T>(pub T);
node! {
    pub enum Value {
        Text(String),
        Pair { left: u8, right: u8 },
    }
}`,
  });
  const { read } = await open({ project });
  expect(await read("crate:kit::Value")).toMatch(/Text\(String\)\n.*Pair \{ left: u8, right: u8 \}/);
  expect(await read("crate:kit#Json<T>")).toContain("pub struct Json<T>(pub T)");
});

test("the projects of a monorepo are found, each with its own version, unless they are denied", async () => {
  const app = (path, name, version) =>
    under(path, {
      "package.json": JSON.stringify({ dependencies: { [name]: version } }),
      [`node_modules/${name}/package.json`]: JSON.stringify({ version }),
      [`node_modules/${name}/index.d.ts`]: `export declare const walrus: "${version}";`,
    });
  const project = folder({
    ...app("apps/admin", "kit", "1.0.0"),
    ...app("apps/web", "kit", "2.0.0"),
    ...app("private", "hidden", "1.0.0"),
    ".claude/settings.json": '{"permissions":{"deny":["Read(./private/**)"]}}',
    ...under("backend/.venv/lib/python3.12/site-packages", {
      "tool-1.dist-info/METADATA": "",
      "tool.py": "def run(): ...",
      "tool/notes.txt": "narwhal",
    }),
    "a.md": "Text.",
  });
  const { read, list, search, ids } = await open({ project, sources: [project] });
  expect(await list("npm:")).toBe("npm:kit");
  expect(await read("npm:kit#walrus")).toMatch(/walrus: "1.0.0".*Left out: npm:kit@2.0.0, which another/s);
  expect(await search("walrus", { in: "npm:kit@2" })).toContain("npm:kit@2.0.0/api#walrus");
  expect(await read("npm:kit@2.0.0/api#walrus")).toContain('walrus: "2.0.0"');
  expect(await read("npm:hidden#walrus")).toMatch(/^not_found/);
  expect(await read("pypi:tool#run")).toContain("def run()");
  expect(await ids("narwhal")).toEqual([]);
});
