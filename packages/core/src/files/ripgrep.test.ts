import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { walk } from "./walk.ts";

const ripgrep = vi.hoisted(() => ({ rgPath: "" }));
vi.mock("@vscode/ripgrep", () => ripgrep);

test.skipIf(process.platform === "win32").each([
  ["exit status 127", "#!/bin/sh\nexit 127", 0o755],
  ["EACCES", "", 0o644],
  ["ENOENT", undefined, 0],
])("a ripgrep that cannot start (%s) is no empty folder", async (reason, script, mode) => {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  ripgrep.rgPath = join(folder, "rg");
  if (script !== undefined) writeFileSync(ripgrep.rgPath, script, { mode });
  await expect(walk(folder)).rejects.toThrow(`unavailable: ripgrep cannot run (${reason})`);
});
