// Copies tree-sitter's runtime and each grammar into the build, compressed, with their licences.
// The grammars' own packages are far larger and have install scripts, so users never install them.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { LANGUAGES } from "../dist/code/languages.js";

const target = new URL("../dist/code/grammars/", import.meta.url);
const read = (name, file) => readFileSync(new URL(`../node_modules/${name}/${file}`, import.meta.url));
const sources = [
  ["runtime", "web-tree-sitter", "web-tree-sitter.wasm"],
  ...LANGUAGES.map(({ grammar, package: name }) => [
    grammar,
    name ?? `tree-sitter-${grammar}`,
    `tree-sitter-${grammar}.wasm`,
  ]),
];

mkdirSync(target, { recursive: true });
const notices = new Set();
for (const [grammar, name, file] of sources) {
  writeFileSync(new URL(`${grammar}.wasm.gz`, target), gzipSync(read(name, file)));
  const { version, license } = JSON.parse(read(name, "package.json"));
  notices.add(`${name} ${version} (${license})\n\n${read(name, "LICENSE").toString().trim()}\n`);
}
writeFileSync(new URL("THIRD-PARTY-NOTICES.txt", target), [...notices].join(`\n${"-".repeat(72)}\n\n`));
