// Builds the package in the working directory:
//   dist/bin/       the binary, with everything inlined but the package's own `dependencies`, which are native
//   dist/server.js  the definition, with core left external so that servers compose on one copy of it
// An entry in a manifest's `imports` is a child process or worker, and is built as an entry of its own.
import { hash } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "rolldown";
import { copyGrammars } from "./grammars.js";
import { licenceNotices } from "./notices.js";

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
const manifest = manifestOf(".");
// The root lists the native packages that core may load, which a server that never uses them leaves out.
const { dependencies: shared } = manifestOf(join(import.meta.dirname, "../.."));
const native = Object.keys({ ...shared, ...manifest.dependencies }).map(
  (name) => new RegExp(`^${name}(/|$)`),
);

const entriesOf = (folder, locate) =>
  Object.entries(manifestOf(folder).imports ?? {}).map(([name, file]) => [
    name.slice(1),
    resolve(folder, locate(file)),
  ]);
const ownEntries = entriesOf(".", (file) => file.replace("dist/", "src/").replace(/\.js$/, ".ts"));
const inheritedEntries = Object.keys(manifest.devDependencies)
  .filter((name) => name.startsWith("@ferrule/"))
  .flatMap((name) => entriesOf(join("node_modules", name), (file) => file));
const childEntries = Object.fromEntries([...inheritedEntries, ...ownEntries]);

rmSync("dist", { recursive: true, force: true });
const outputs = [];

if (existsSync("src/server.ts")) {
  const workers = ownEntries.map(([name, source]) => [
    manifest.imports[`#${name}`].replace(/^\.\/dist\/|\.js$/g, ""),
    source,
  ]);
  outputs.push(
    await build({
      input: { server: "src/server.ts", ...Object.fromEntries(workers) },
      platform: "node",
      external: [...native, /^@ferrule\/core/],
      output: { dir: "dist", format: "esm" },
    }),
  );
  writeFileSync(
    "dist/server.d.ts",
    'declare const server: import("@ferrule/core").ServerDefinition;\nexport default server;\n',
  );
}

// CommonJS, because Node 20 can keep V8's compiled code for a script and not for a module.
for (const [name, input] of Object.entries({ main: "src/bin.ts", ...childEntries })) {
  outputs.push(
    await build({
      input: { [name]: input },
      platform: "node",
      external: native,
      output: {
        dir: "dist/bin",
        format: "cjs",
        minify: true,
        comments: false,
        dynamicImportInCjs: false,
        chunkFileNames: `${name}-[name]-[hash].js`,
      },
    }),
  );
}
const imports = Object.fromEntries(Object.keys(childEntries).map((name) => [`#${name}`, `./${name}.js`]));
writeFileSync("dist/bin/package.json", JSON.stringify({ type: "commonjs", imports }));
const buildId = hash("sha256", readFileSync("dist/bin/main.js")).slice(0, 12);
const launcher = readFileSync(new URL("start.cjs", import.meta.url), "utf8").replace("BUILD_ID", buildId);
writeFileSync("dist/bin/start.js", launcher, { mode: 0o755 });
writeFileSync("dist/bin/.npmignore", "*.v8cache*\n");

const modules = outputs.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? []));
writeFileSync("dist/bin/THIRD-PARTY-NOTICES.txt", licenceNotices(modules));
copyGrammars(modules, "dist/bin");
