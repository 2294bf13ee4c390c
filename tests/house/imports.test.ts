import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/binaries.js";

/** What each folder of core may import, beside itself. */
const CORE_LAYERS = {
  reply: [],
  define: ["reply"],
  call: ["define", "reply"],
  serve: ["call", "define", "reply", "upstream"],
  testing: ["serve", "call", "define", "reply"],
  upstream: ["reply"],
  media: ["reply"],
  edit: ["media", "reply"],
  files: ["reply"],
};

function importsOf(name) {
  const source = join(repository, "packages", name, "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const found = files.flatMap((file) =>
    [...readFileSync(join(source, file), "utf8").matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)].map(
      ([, specifier]) => ({
        file: file.replaceAll("\\", "/"),
        specifier,
      }),
    ),
  );
  expect(found.length).toBeGreaterThan(10);
  return found;
}

test("core's layers import downwards, and only serve and testing know the SDK", () => {
  const wrong = importsOf("core").filter(({ file, specifier }) => {
    const [layer] = file.split("/");
    if (!specifier.startsWith(".")) {
      return (
        specifier.startsWith("@ferrule/") ||
        (specifier.startsWith("@modelcontextprotocol/") && !["serve", "testing"].includes(layer))
      );
    }
    const [target] = posix.join(posix.dirname(file), specifier).split("/");
    return file !== "index.ts" && target !== layer && !CORE_LAYERS[layer]?.includes(target);
  });
  expect(wrong).toEqual([]);
});

test.each(["fs", "github", "slack", "docs"])(
  "the %s server imports core, and not the SDK or another of our packages",
  (name) => {
    const wrong = importsOf(`server-${name}`).filter(({ file, specifier }) =>
      specifier.startsWith(".")
        ? posix.join("src", posix.dirname(file), specifier).startsWith("..")
        : /^(?:@modelcontextprotocol\/|@ferrule\/(?!core)|zod)/.test(specifier),
    );
    expect(wrong).toEqual([]);
  },
);
