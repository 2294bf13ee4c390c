import { readdirSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../../test/sandbox.ts";

// tests/packaging builds and tests what this writes.
test("writes a package under the new name, and never over another", async () => {
  const box = sandbox();
  expect((await box.run(["new", "my-crm"])).stdout).toContain("cd my-crm");
  const sources = readdirSync(box.at("my-crm"), { recursive: true }).filter((path) =>
    /\.(?:ts|md|json)$/.test(path),
  );
  expect(sources.map((path) => box.read(`my-crm/${path}`)).join()).not.toMatch(/acme/i);
  expect(box.read("my-crm/src/define.ts")).toMatch(/name: "my-crm".*namespace: "mycrm".*MY_CRM_TOKEN/s);
  expect(statSync(box.at("my-crm/vendor/ferrule-core.tgz")).size).toBeGreaterThan(10_000);
  expect(await box.run(["new", "my-crm"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not an empty folder"),
  });
});

test.each(["../up", "a".repeat(17), "gh", "file"])("refuses the name %s", async (name) => {
  const box = sandbox();
  expect([(await box.run(["new", name])).code, readdirSync(box.project)]).toEqual([2, []]);
});
