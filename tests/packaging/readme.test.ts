import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pdf, SCAN } from "../../packages/core/test/documents.js";
import { blocksOf } from "../support/manual.js";
import { MINUTES, newMachine } from "./machine.js";

test("the README's commands and the install of OCR work as typed, from a fresh clone", {
  timeout: 8 * MINUTES,
}, async () => {
  const machine = newMachine();
  onTestFinished(machine.remove);
  const clone = await machine.clone();
  const prefix = join(machine.root, "global");
  const variables = { npm_config_prefix: prefix, PATH: join(prefix, "bin") + delimiter + machine.env.PATH };
  const shell = (script) => machine.run(["sh", "-ec", script], clone, variables);
  const [tryIt, install] = blocksOf("README.md", "sh");

  // The block's other line is `pnpm test`, which every CI run starts with.
  expect(await shell(tryIt.split("\n")[0])).toContain("operations.md");

  const script = install
    .replace("/path/to/ferrule", clone)
    .replace("/path/to/project", machine.project)
    .replace("ferrule install", "ferrule install --yes");
  expect(await shell(script)).toMatch(/Claude Code.*No check failed/s);

  writeFileSync(join(machine.project, "scan.pdf"), pdf([{ content: SCAN }]));
  const search = () => shell(`cd ${machine.project}; ferrule call docs_search query=key`);
  expect(await search()).toContain("install tesseract-wasm");
  await shell(blocksOf("docs/formats.md", "sh")[0]);
  expect(await search()).not.toContain("install tesseract-wasm");
});
