import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { referencePages } from "../../scripts/reference.js";
import { repository } from "../support/binaries.js";

test("the generated reference is current (`pnpm reference` rewrites it)", async () => {
  for (const { path, current, generated } of await referencePages()) expect(current, path).toBe(generated);
});

const anchorsOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("links between pages lead somewhere", () => {
  const pages = [".", "docs"].flatMap((folder) =>
    readdirSync(join(repository, folder))
      .filter((name) => name.endsWith(".md"))
      .map((name) => join(repository, folder, name)),
  );
  const broken = pages.flatMap((page) => {
    const prose = readFileSync(page, "utf8").replace(/```.*?```|`[^`\n]*`/gs, "");
    return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : [`${page}: ${link}`];
    });
  });
  expect(broken).toEqual([]);
});
