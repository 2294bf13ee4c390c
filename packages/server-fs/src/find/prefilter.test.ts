import { rmSync } from "node:fs";
import { Whitelist } from "@ferrule/core/files";
import { expect, onTestFinished, test } from "vitest";
import { plant, scratchFolder } from "../../test/files.js";
import { prefilter } from "./prefilter.ts";

test("answers for each text file, and never searches one that is refused", async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  plant(folder, { yes: "hit", no: "", binary: "\0hit", "a [1] {b}.pem": "hit", ".ssh/a/b": "hit" });
  const whitelist = new Whitelist({ dirs: [folder], privatePaths: [] });
  const top = whitelist.locate(".");
  const { refused } = await whitelist.walk(top);
  const answers = await prefilter({ whitelist }, { top, refused }, { pattern: "hit" });
  expect(Object.fromEntries(answers)).toEqual({ yes: true, no: false });
});
