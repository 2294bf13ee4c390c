import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/binaries.js";

const read = (path) => readFileSync(join(repository, "packages/core", path), "utf8");
const entries = Object.keys(JSON.parse(read("package.json")).exports).map((path) => `core${path.slice(1)}`);
const namesOf = async (entry) => Object.keys(await import(`@ferrule/${entry}`)).sort();

test.each(entries)("the exports of %s are pinned (`vitest -u` accepts a change)", async (entry) => {
  const names = await namesOf(entry);
  await expect(`${names.join("\n")}\n`).toMatchFileSnapshot(`exports/${entry.replaceAll("/", "-")}.txt`);
});

test.each(entries.filter((entry) => !entry.includes("internal")))(
  "the README names all of %s",
  async (entry) => {
    const readme = read("README.md");
    expect(
      (await namesOf(entry)).filter((name) => !new RegExp(`\`(?:throw )?(?:new )?${name}\\b`).test(readme)),
    ).toEqual([]);
  },
);

test("the root has at most 42 values, each with a doc comment and an example", async () => {
  const names = await namesOf("core");
  expect(names.length).toBeLessThanOrEqual(42);
  const files = readdirSync(join(repository, "packages/core/dist"), { recursive: true });
  const types = files.filter((file) => file.endsWith(".d.ts")).map((file) => read(`dist/${file}`));
  const pattern =
    /\/\*\*\n \* [^@](?:(?!\*\/).)*@example(?:(?!\*\/).)*\*\/\nexport (?:declare \w+|\* as) (\w+)/gs;
  const documented = [...types.join("").matchAll(pattern)].map(([, name]) => name);
  expect(names.filter((name) => !documented.includes(name))).toEqual([]);
});
