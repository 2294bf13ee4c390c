// `pnpm --filter @ferrule/cli generate`, after a build.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { generatedFiles, repository } from "./files.js";

const files = generatedFiles();
for (const [path, content] of Object.entries(files)) {
  const file = new URL(path, repository);
  mkdirSync(new URL(".", file), { recursive: true });
  writeFileSync(file, JSON.stringify(content, null, 2));
}
const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");
execFileSync(process.execPath, [biome, "format", "--write", ...Object.keys(files)], {
  cwd: repository,
  stdio: "inherit",
});
