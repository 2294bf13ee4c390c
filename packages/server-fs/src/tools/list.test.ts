import { estimateTokens } from "@ferrule/core/text";
import { expect, test } from "vitest";
import { linesOf, project } from "../../test/project.js";

const many = (count, nameOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [nameOf(index), ""]));
const body = (text) =>
  text
    .split("\n")
    .slice(1)
    .filter((line) => !line.startsWith("Left out: "));
const FILES = {
  ".gitignore": "dist\n*.log\n",
  "dist/a.ts": "",
  "run.log": "",
  "src/a.ts": "12345",
  "src/api/b.ts": "",
  "empty/deeper/": "",
  latest: { link: "src" },
};

test("shows the tree with counts, links and what is ignored, outside a repository too", async () => {
  const { run } = await project(FILES);
  expect(body(await run("list"))).toEqual([
    "./: dist/(ignored) empty/(0) src/(2) .gitignore latest@ (+1 ignored)",
    "empty/: deeper/(0)",
    "src/: api/(1) a.ts",
    "src/api/: b.ts",
  ]);
  expect(body(await run("list", { depth: 1, all: true }))).toEqual([
    "./: dist/(1) empty/(0) src/(2) .gitignore latest@ run.log",
  ]);
  expect(body(await run("list", { path: "dist" }))).toEqual(["dist/: a.ts"]);
  expect(await run("list", { path: "src", details: true })).toMatch(
    /src\/:\n api\/\(1\)\n a.ts 5 B 20\S+Z \d{3}$/,
  );
  expect(await run("list", { path: "src/a.ts" })).toMatch(/^src\/a.ts 5 B /);
});

test("an ignore file above a repository does not reach into it", async () => {
  const { run } = await project({ "../.gitignore": "*", ".git/HEAD": "", a: "" });
  expect(body(await run("list"))).toEqual(["./: a"]);
});

test.each([
  ["*.ts", ["src/: a.ts", "src/api/: b.ts"]],
  ["src/*.{ts,js}", ["src/: a.ts"]],
  ["./src/api/", ["src/api/: b.ts"]],
  ["api", ["src/: api/"]],
  ["!*.ts", ["./: .gitignore"]],
  ["*.log", []],
  ["api/", ["src/api/: b.ts"]],
  ["!api", ["./: .gitignore", "src/: a.ts"]],
  ["*.ts, !api/", ["src/: a.ts"]],
  ["*.ts !src/api", ["src/: a.ts"]],
  ["a.ts,b.*", ["src/: a.ts", "src/api/: b.ts"]],
  ["b.{js, ts}", ["src/api/: b.ts"]],
])("the glob %s brings no ignored file back", async (glob, rows) => {
  expect(body(await (await project(FILES)).run("list", { glob }))).toEqual(rows);
});

test("a big tree is a budgeted overview, and pages to every name once", async () => {
  const files = {
    ...many(2000, (index) => `p${index % 10}/m${index % 70}/f${index}.ts`),
    ...many(500, (index) => `flat/g${index}.md`),
  };
  const { run, pages } = await project(files, { maxTokens: 2000 });
  const overview = await run("list");
  expect(estimateTokens(overview)).toBeLessThan(1100);
  for (const fact of ["2,500 files", "this is an overview", "p9/(200)", "(+496 files: 496 .md)"])
    expect(overview).toContain(fact);
  for (const args of [{ depth: 9 }, { glob: "*.*" }]) {
    const names = linesOf(await pages("fs_list", args)).flatMap(
      (line) => line.match(/\w+\.(?:ts|md)/g) ?? [],
    );
    expect(names.sort()).toEqual(
      Object.keys(files)
        .map((name) => name.split("/").at(-1))
        .sort(),
    );
  }
});

test.skipIf(process.platform === "win32")(
  "a name cannot forge a row, and works when passed back",
  async () => {
    const { run } = await project({ "a\nMore: x": "1", "b(3)": "" });
    expect(body(await run("list"))).toEqual(['./: "a\\nMore: x" "b(3)"']);
    expect(await run("search", { pattern: "1" })).toBe('"a\\nMore: x"\n1:1');
    expect(await run("read", { paths: ['"a\\nMore: x"'] })).toBe("1\t1");
  },
);

test("a glob that backtracks without end is stopped", async () => {
  const { run } = await project({ ["a".repeat(200)]: "" });
  expect(await run("list", { glob: `${"*a".repeat(20)}b` })).toMatch(/^too_large: The glob/);
});

test("a glob may start at the folder, the project or the disk, and says when it could start deeper", async () => {
  const { run, path } = await project(FILES);
  for (const glob of ["api/*.ts", "src/api/*.ts", path("src/api/*.ts")])
    expect(body(await run("list", { path: "src", glob }))).toEqual(["src/api/: b.ts"]);
  expect(await run("list", { glob: "api/**" })).toContain("**/api/** would match at any depth");
});

test("the project's ignore rules do not reach into an installed package", async () => {
  const { run } = await project({
    ".git/HEAD": "",
    ".gitignore": "node_modules\ndist",
    "node_modules/p/dist/a.js": "hit",
  });
  expect(await run("search", { pattern: "hit", path: "node_modules/p" })).toBe(
    "node_modules/p/dist/a.js\n1:hit",
  );
  expect(await run("search", { pattern: "hit" })).toMatch(/^No matches/);
});

test("a folder of secrets does not pass for empty, and caches stay closed in an overview", async () => {
  const { run } = await project({ "keys/a.pem": "", "__pycache__/a.pyc": "" });
  expect(body(await run("list"))).toEqual(["./: __pycache__/(1) keys/(0)", "keys/: (+1 protected)"]);
});
