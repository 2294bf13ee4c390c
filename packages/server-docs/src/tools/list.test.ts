import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { docs, folder, open } from "../../test/world.js";

test("ignored, secret and outside files are neither listed, found nor read", async () => {
  const outside = folder({ "o.md": "walrus outside" });
  const hidden = {
    "build/b.md": "walrus",
    ".ssh/k.txt": "walrus",
    ".env.md": "walrus",
    "node_modules/x/README.md": "walrus",
  };
  const { root, list, ids, read } = await docs({
    ".gitignore": "build/",
    "a.md": "# Title\nwalrus",
    ...hidden,
  });
  symlinkSync(join(outside, "o.md"), join(root, "link.md"));
  expect(await list()).toMatch(
    /^1 document in .*\na.md \| Title \| \d+\nLeft out: 2 protected files.*\nLeft out: 1 link.*$/,
  );
  expect(await ids("walrus")).toEqual(["a.md"]);
  for (const ref of [...Object.keys(hidden), "link.md", join(outside, "o.md"), "../o.md"]) {
    expect(await read(ref)).toMatch(/^(?:not_found|denied)/);
  }
});

test("several sources put their names before ids, and a missing one does not hide the rest", async () => {
  const root = folder({
    "a/docs/x.md": "walrus one",
    "b/docs/x.md": "walrus two",
    "alone.md": "walrus three",
  });
  const { ids, read, list } = await open({
    sources: ["a/docs", "b/docs", "alone.md", "gone"].map((name) => join(root, name)),
  });
  expect((await ids("walrus")).sort()).toEqual(["a-docs/x.md", "alone.md/alone.md", "b-docs/x.md"]);
  expect(await ids("walrus", { in: "b-docs" })).toEqual(["b-docs/x.md"]);
  expect(await read("x.md")).toContain("is in several sources");
  expect(await list()).toContain("gone does not exist");
});

test("with no source named, the client's folders are the sources", async () => {
  const roots = [pathToFileURL(folder({ "a.md": "walrus" })).href];
  expect(await (await open({}, { roots })).ids("walrus")).toEqual(["a.md"]);
  expect(await (await open({})).list()).toMatch(/^denied: No folder/);
});
