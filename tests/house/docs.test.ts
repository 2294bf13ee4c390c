import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { referencePages } from "../../scripts/reference.js";
import { repository } from "../support/binaries.js";
import { pages } from "../support/manual.js";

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
  const broken = pages.flatMap((name) => {
    const page = join(repository, name);
    const prose = readFileSync(page, "utf8").replace(/```.*?```|`[^`\n]*`/gs, "");
    return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
      const path = file ? join(dirname(page), file) : page;
      return existsSync(path) && (!anchor || anchorsOf(path).includes(anchor)) ? [] : [`${page}: ${link}`];
    });
  });
  expect(broken).toEqual([]);
});
