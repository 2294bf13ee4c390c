import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { project } from "../../test/project.js";

vi.mock("node:fs", { spy: true });

test("an expired record that fills the disk is removed, and the change goes ahead", async () => {
  const { run, undo, store, text } = await project({ a: "1" });
  await run("write", { path: "old" });
  const expired = join(store, fs.readdirSync(store)[0]);
  fs.utimesSync(expired, 0, 0);
  const { writeFileSync } = await vi.importActual("node:fs");
  vi.mocked(fs.writeFileSync).mockImplementation((...args) => {
    if (fs.existsSync(expired)) throw Object.assign(new Error("full"), { code: "ENOSPC" });
    writeFileSync(...args);
  });
  const reply = await run("delete", { paths: ["a"] });
  expect(fs.existsSync(expired)).toBe(false);
  await undo(reply);
  expect(text("a")).toBe("1");
});
