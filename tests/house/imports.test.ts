import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { repository } from "../support/binaries.js";

const BASE = ["errors", "text", "paging"];
/** What each folder of core may import, beside itself. */
const CORE_LAYERS = {
  errors: [],
  text: ["errors"],
  paging: ["errors", "text"],
  policy: ["errors", "text"],
  upstream: ["errors", "text"],
  define: [...BASE, "policy"],
  call: [...BASE, "policy", "define"],
  serve: [...BASE, "define", "call", "upstream", "files"],
  testing: [...BASE, "define", "call", "serve"],
  media: BASE,
  code: BASE,
  edit: [...BASE, "media", "code"],
  files: [...BASE, "media"],
};

const PACKAGES = readdirSync(join(repository, "packages"));
const SERVERS = PACKAGES.filter((name) => name.startsWith("server-"));

/** Every import in a package's source, those of types included. `target` is set for a relative one. */
function importsOf(name) {
  const source = join(repository, "packages", name, "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
  const found = files.flatMap((path) => {
    const file = path.replaceAll("\\", "/");
    const text = readFileSync(join(source, file), "utf8");
    return [...text.matchAll(/(?:\bfrom |^import |\bimport\()"([^"]+)"/gm)].map(([, specifier]) => ({
      file,
      specifier,
      target: specifier.startsWith(".") ? posix.join(posix.dirname(file), specifier) : undefined,
    }));
  });
  expect(found.length).toBeGreaterThan(10);
  return found;
}

/** The circles in a list of `[from, to]` edges, each as a path. */
function circlesIn(edges) {
  const circles = [];
  const done = new Set();
  const visit = (node, path) => {
    if (path.includes(node)) return circles.push([...path.slice(path.indexOf(node)), node].join(" > "));
    if (done.has(node)) return;
    for (const to of new Set(edges.filter(([from]) => from === node).map(([, to]) => to)))
      visit(to, [...path, node]);
    done.add(node);
  };
  for (const [from] of edges) visit(from, []);
  return circles;
}

/** Where two paths part: the two files or folders, side by side, that the import goes between. */
function siblingsOf(file, target) {
  const [from, to] = [file.split("/"), target.split("/")];
  const depth = from.findIndex((name, index) => name !== to[index]) + 1;
  return [from.slice(0, depth).join("/"), to.slice(0, depth).join("/")];
}

test("the check finds a circle through a folder", () => {
  const edges = [siblingsOf("a/x.ts", "b/y.ts"), siblingsOf("b/z.ts", "a/w.ts")];
  expect(circlesIn(edges)).toEqual(["a > b > a"]);
});

test.each(PACKAGES)("no files or folders of %s import each other in a circle", (name) => {
  const imports = importsOf(name).filter(({ target }) => target);
  expect(circlesIn(imports.map(({ file, target }) => [file, target]))).toEqual([]);
  // A file at the top, such as define.ts, stands between folders and belongs to none.
  const betweenFolders = imports
    .map(({ file, target }) => siblingsOf(file, target))
    .filter((pair) => pair.every((path) => !path.endsWith(".ts")));
  expect(circlesIn(betweenFolders)).toEqual([]);
});

test("core's layers import downwards, and only serve and testing know the SDK", () => {
  const wrong = importsOf("core").filter(({ file, specifier, target }) => {
    const [layer] = file.split("/");
    if (!target) {
      return (
        specifier.startsWith("@ferrule/") ||
        (specifier.startsWith("@modelcontextprotocol/") && !["serve", "testing"].includes(layer))
      );
    }
    return (
      !["index.ts", "internal"].includes(layer) &&
      ![layer, ...CORE_LAYERS[layer]].includes(target.split("/")[0])
    );
  });
  expect(wrong).toEqual([]);
});

test.each(SERVERS)("%s imports core, and not the SDK or another of our packages", (name) => {
  const wrong = importsOf(name).filter(({ specifier, target }) =>
    target
      ? target.startsWith("../..")
      : /^(?:@modelcontextprotocol\/|@ferrule\/(?!core)|zod)/.test(specifier),
  );
  expect(wrong).toEqual([]);
});
