import { readFileSync } from "node:fs";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/client/validators/ajv";
import { expect, test } from "vitest";
import { generatedFiles, repository } from "./files.js";

const files = JSON.parse(JSON.stringify(generatedFiles()));
const onDisk = (path) => JSON.parse(readFileSync(new URL(path, repository), "utf8"));

test.each(Object.keys(files))("%s is current (pnpm --filter @ferrule/cli generate)", (path) => {
  expect(onDisk(path)).toEqual(files[path]);
});

test.each(Object.keys(files).filter((path) => path.endsWith("server.json")))(
  "%s fits the registry's limits",
  (path) => {
    expect(files[path].name).toMatch(/^[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/);
    expect(files[path].description.length).toBeLessThanOrEqual(100);
  },
);

test("the schema takes good files and refuses bad ones", () => {
  const validate = new AjvJsonSchemaValidator().getValidator(files["packages/cli/ferrule.schema.json"]);
  const good = [
    { fs: { dirs: ["."] }, docs: { sources: "docs" }, github: {}, slack: {}, readOnly: true },
    onDisk("examples/orders/ferrule.json"),
  ];
  const bad = [{ fs: { dir: "." } }, { github: { token: "x" } }, { orders: {} }, { maxTokens: 1 }];
  expect([...good, ...bad].map((file) => validate(file).valid)).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});
