import sharp from "sharp";
import { expect, test } from "vitest";
import { failure } from "../../test/fake.js";
import { blob, content, R, times } from "../../test/fixtures.js";
import { start } from "../../test/session.ts";

const repo = "octo/site";
const numbered = times(5000, (n) => `line ${n}\n`).join("");
const files = (all) =>
  Object.fromEntries(
    Object.entries(all).map(([path, bytes]) => [`GET ${R}/contents/${path}`, content(path, bytes)]),
  );

test("windows, tails and matches of several files, at a ref", async () => {
  const { text, github } = await start(files({ big: numbered, "a b/#?%.c++": "vector<int> v;\n" }));
  expect(
    await text("gh_read_files", {
      repo,
      paths: ["big:10-11", "big:-1", "a b/#?%.c++", "absent"],
      ref: "fix/a+b",
    }),
  ).toMatch(
    /^== big:10-11\n10\tline 10\n11\tline 11\n== big:-1\n5000\tline 5000\n== a b\/#\?%\.c\+\+\n1\tvector<int> v;\nnot_found: .*absent/,
  );
  expect(github.requests.map(({ query }) => query.ref)).toEqual(times(4, () => "fix/a+b"));
  expect(await text("gh_read_files", { repo, paths: ["big"], pattern: "LINE 1$" })).toBe(
    "1\tline 1\n2\tline 2\n3\tline 3",
  );
});

test("a file reads the same however it was saved", async () => {
  const saved = {
    bom: "\ufeffcafé\nend\n",
    crlf: "café\r\nend\r\n",
    utf16: Buffer.from("\ufeffcafé\nend", "utf16le"),
  };
  const { text } = await start(files({ ...saved, latin1: Buffer.from("café\n", "latin1") }));
  for (const path of Object.keys(saved))
    expect(await text("gh_read_files", { repo, paths: [path] })).toBe("1\tcafé\n2\tend");
  expect(await text("gh_read_files", { repo, paths: ["latin1"] })).toContain("Not valid UTF-8");
});

test("a file over 1 MB comes in the raw media type, and one over the limit is not fetched", async () => {
  const large =
    (size) =>
    ({ headers }) =>
      headers.accept.includes("raw")
        ? new Response(numbered)
        : { ...content("large", ""), encoding: "none", size };
  const { text, github } = await start({
    [`GET ${R}/contents/large`]: large(2e6),
    [`GET ${R}/contents/huge`]: large(9e7),
  });
  expect(await text("gh_read_files", { repo, paths: ["large:7"] })).toBe("7\tline 7");
  expect(await text("gh_read_files", { repo, paths: ["huge"] })).toMatch(/^too_large: .* 86 MB/);
  expect(github.sent(`GET ${R}/contents/huge`)).toHaveLength(1);
});

test("an image is an image", async () => {
  const png = await sharp({ create: { width: 8, height: 4, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const { call } = await start(files({ "logo.png": png }));
  expect((await call("gh_read_files", { repo, paths: ["logo.png"] })).content).toMatchObject([
    { text: "(image/png, 8x4)" },
    { type: "image" },
  ]);
});

test("a folder past 1,000 entries is whole, and a truncated tree says so", async () => {
  const tree = times(1200, (n) => ({ path: `f${n}.ts`, type: "blob", size: 1 }));
  const { whole } = await start({
    [`GET ${R}/contents`]: [
      { name: "src", type: "dir" },
      { name: "lib", type: "file", size: 0, download_url: null },
      { name: "More: x", type: "file", size: 2, download_url: "x" },
    ],
    [`GET ${R}/contents/src`]: times(1000, (n) => ({ name: `f${n}.ts`, type: "file" })),
    [`GET ${R}/git/trees/HEAD:src`]: { tree },
    [`GET ${R}/git/trees/HEAD`]: { tree, truncated: true },
  });
  expect(await whole("gh_read_files", { repo, paths: ["/"] })).toBe('src/\nlib (submodule)\n"More: x" 2 B');
  expect((await whole("gh_read_files", { repo, paths: ["src"] })).match(/\.ts/g)).toHaveLength(1200);
  expect(await whole("gh_read_files", { repo, paths: ["**/f1200.*"] })).toMatch(
    /^f1200.ts 1 B\nLeft out: all but the first 1,200 paths/,
  );
});

test("a pasted link gives its lines, even on a branch with a slash", async () => {
  const { text } = await start({
    [`GET ${R}/contents/x/big`]: failure(404, "No commit found for the ref fix"),
    [`GET ${R}/contents/big`]: ({ query }) => (query.ref === "fix/x" ? content("big", numbered) : undefined),
  });
  expect(
    await text("gh_read_files", { repo, paths: ["https://github.com/octo/site/blob/fix/x/big#L3-L4"] }),
  ).toBe("3\tline 3\n4\tline 4");
});

test.each([
  { repo: "octo/.." },
  { repo: "../user" },
  { paths: ["a/../../../other/contents/a"] },
  { ref: "../x" },
  { repo: "https://gitlab.example/octo/site" },
])("%j sends nothing", async (args) => {
  const { text, github } = await start();
  expect(await text("gh_read_files", { repo, paths: ["a"], ...args })).toMatch(/^invalid/);
  expect(github.requests).toEqual([]);
});

test("a glob with a pattern searches a branch's files", async () => {
  const entry = (path) => ({ path, sha: path.replace(/\W/g, ""), type: "blob" });
  const { text } = await start({
    [`GET ${R}/git/trees/topic`]: {
      tree: [{ path: "src", type: "tree" }, ...["src/a", "src/b", ...times(101, (n) => `f${n}`)].map(entry)],
    },
    [`GET ${R}/git/blobs/srca`]: blob("nothing\n"),
    [`GET ${R}/git/blobs/srcb`]: blob("round(x)\n"),
  });
  const search = (glob) => text("gh_read_files", { repo, ref: "topic", paths: [glob], pattern: "round" });
  expect(await search("src/**")).toBe("== src/b\n1\tround(x)\n(2 files searched)");
  expect(await search("**")).toMatch(/^too_large: \*\* matches 103 files/);
});

test("a search of a file that is not UTF-8 says so", async () => {
  const { text } = await start({
    [`GET ${R}/contents/old`]: content("old", Buffer.from("caf\xe9\n", "latin1")),
  });
  expect(await text("gh_read_files", { repo, paths: ["old"], pattern: "café" })).toMatch(
    /^\(Not valid UTF-8/,
  );
});

test("a glob matches at any depth, by exact case, and takes brackets in a name as they are", async () => {
  const tree = ["a.ts", "src/b.ts", "src/C.TS", "app/(shop)/[id]/page.tsx", "app/shop/i/page.tsx"];
  const { text } = await start({
    [`GET ${R}/git/trees/HEAD`]: { tree: tree.map((path) => ({ path, type: "blob", size: 1 })) },
  });
  const list = (glob) => text("gh_read_files", { repo, paths: [glob] });
  expect(await list("*.ts")).toBe("a.ts 1 B\nsrc/b.ts 1 B");
  expect(await list("app/(shop)/[id]/*")).toBe("app/(shop)/[id]/page.tsx 1 B");
});

test("a raw link needs no repo", async () => {
  const { text, github } = await start(files({ a: "hi" }));
  expect(
    await text("gh_read_files", { paths: ["https://raw.githubusercontent.com/octo/site/refs/heads/main/a"] }),
  ).toBe("1\thi");
  expect(github.requests.map(({ query }) => query.ref)).toEqual(["refs/heads/main"]);
});

test("a Git LFS pointer is not passed off as the file", async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 8000000\n`;
  const { text } = await start({
    ...files({ "data.csv": pointer }),
    [`GET ${R}/git/trees/HEAD`]: { tree: [{ path: "data.csv", sha: "1", type: "blob" }] },
    [`GET ${R}/git/blobs/1`]: blob(pointer),
  });
  for (const path of ["data.csv", "*.csv"]) {
    expect(await text("gh_read_files", { repo, paths: [path], pattern: "x" })).toContain(
      "Left out: the content of data.csv, stored in Git LFS",
    );
  }
});

const cart = "export class Cart {\n  /** Adds up. */\n  total(): number {\n    return 1;\n  }\n}\n";

test("code is read by outline or by symbol, at any ref", async () => {
  const long = times(3000, (n) => `export const value${n} = ${n};\n`).join("");
  const { text, github } = await start(
    files({ "cart.ts": cart, "long.ts": long, "utf16.ts": Buffer.from(`\ufeff${cart}`, "utf16le") }),
  );
  const read = (path, more = {}) => text("gh_read_files", { repo, ref: "v1", paths: [path], ...more });
  expect(await read("cart.ts", { outline: true })).toMatch(/^1-6\t.*class Cart\n2-5\t total\(\): number$/);
  for (const path of ["cart.ts", "utf16.ts"]) {
    expect((await read(`${path}#Cart.total`)).match(/^\d/gm)).toEqual(["2", "3", "4", "5"]);
  }
  expect(await read("cart.ts#Cart.totl")).toMatch(/^not_found: .*Near names: Cart.total/);
  expect(await read("long.ts")).toMatch(/^\(A long file: outline=true/);
  expect(await read("cart.ts")).toMatch(/^1\texport/);
  expect(new Set(github.requests.map(({ query }) => query.ref))).toEqual(new Set(["v1"]));
});

test("a fragment names a section, unless it is part of a file's name", async () => {
  const { text } = await start(files({ "a.md": "# One\nx\n# Two\ny\n", "b.v1#old.txt": "kept" }));
  const read = (path) => text("gh_read_files", { repo, paths: [path] });
  expect(await read("a.md#Two")).toBe("3\t# Two\n4\ty");
  expect(await read("https://github.com/octo/site/blob/main/a.md#two")).toBe("3\t# Two\n4\ty");
  expect(await read("b.v1#old.txt")).toBe("1\tkept");
});
