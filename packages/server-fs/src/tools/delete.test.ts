import { existsSync, linkSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../../test/project.js";

test("deletes files, folders and links, and reports a bad path beside them", async () => {
  const { run, path, snapshot } = await project({ "d/e/a": "1", keep: "2", link: { link: "keep" } });
  linkSync(path("d/e/a"), path("d/twin"));
  expect(await run("delete", { paths: ["d/e/a", "d", "link", "none"] })).toMatch(
    /^Deleted d\/, link \(3 files\). undo=\w+\nnot_found: none does not exist/,
  );
  expect(Object.keys(snapshot())).toEqual(["keep"]);
});

test("never deletes an allowed folder", async () => {
  const { run } = await project({ "a/b/c": "" }, { dirs: [".", "a/b"] });
  for (const path of [".", "a", "a/b"]) expect(await run("delete", { paths: [path] })).toMatch(/^denied/);
});

test("asks first when the change is too large to undo", async () => {
  const { run, path, start } = await project({ big: "" });
  truncateSync(path("big"), 300 * 1024 * 1024);
  expect(await run("delete", { paths: ["big"] })).toMatch(/^denied: .*cannot ask/);
  expect(await (await start({ approve: false })).run("delete", { paths: ["big"] })).toMatch(
    /^denied: .*declined/,
  );
  expect(existsSync(path("big"))).toBe(true);
  const willing = await start({ approve: true });
  expect(await willing.run("delete", { paths: ["big"] })).toBe("Deleted big. This cannot be undone.");
  expect(willing.asked).toEqual([expect.stringMatching(/300 MB would have to be kept.*Delete big/s)]);
  expect(existsSync(path("big"))).toBe(false);
});

test("asks first when the undo record cannot be saved", async () => {
  const { run, text } = await project({ a: "1", "../state/ferrule/fs": "in the way" });
  expect(await run("delete", { paths: ["a"] })).toMatch(/^denied: .*its undo record/);
  expect(text("a")).toBe("1");
});

test.runIf(process.platform === "linux")("a name that is not UTF-8 is given as the cause", async () => {
  const { run, path } = await project({ "d/a": "" });
  const odd = Buffer.concat([Buffer.from(path("d/caf")), Buffer.of(0xe9)]);
  writeFileSync(odd, "");
  expect(await run("delete", { paths: ["d"] })).toContain("its name is not valid UTF-8");
  expect(existsSync(path("d/a"))).toBe(true);
  rmSync(odd);
});
