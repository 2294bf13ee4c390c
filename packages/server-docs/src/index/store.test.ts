import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Store } from "./store.ts";

function change(stamp, text) {
  const parts = [{ text, passages: [], lines: [" guide ", " ", ` ${text} `] }];
  return {
    path: "a.md",
    stamp,
    document: { title: "Guide", hash: text, tokens: 1, omissions: [], outline: [], parts },
  };
}

test("a second process that stores the same version leaves a running search's parts in place", () => {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-"));
  const [first, second] = [1, 2].map(() => new Store(join(folder, "index.db")));
  onTestFinished(() => {
    for (const store of [first, second]) store.close();
    rmSync(folder, { recursive: true });
  });
  first.apply([change("1", "walrus")]);
  const [{ part }] = first.candidates(["walrus"], "", 1);
  second.apply([change("1", "walrus")]);
  expect(first.passages(part).text).toBe("walrus");
  second.apply([change("2", "narwhal")]);
  expect(first.text("a.md")).toBe("narwhal");
});
