import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/binaries.js";

const read = (path) => readFileSync(join(repository, path), "utf8").replace(/^ +/gm, "");
const snippets = [...read("CONTRIBUTING.md").matchAll(/(?:^From \[`(.*)`\].*\n\n)?```ts\n([\s\S]*?)```/gm)];

test("every snippet in CONTRIBUTING.md is in the file that it names", () => {
  expect(snippets.length).toBeGreaterThan(5);
  for (const [, path, code] of snippets) expect(read(path)).toContain(code);
});
