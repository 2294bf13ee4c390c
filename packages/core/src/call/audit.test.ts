import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { auditLog } from "./audit.ts";
import { userFolders } from "./folders.ts";

const record = (ms) => ({ caller: "local", tool: "fs_read", target: "a\nb", outcome: "ok", ms });

test("the log rotates, and keeps the newest files whole", () => {
  const folder = mkdtempSync(join(tmpdir(), "audit-"));
  const write = auditLog(folder, expect.unreachable, 300);
  vi.useFakeTimers();
  for (let call = 0; call < 40; call++) {
    write(record(call));
    vi.advanceTimersByTime(1000);
  }
  vi.useRealTimers();
  const files = readdirSync(folder).sort();
  const kept = files
    .flatMap((name) => readFileSync(join(folder, name), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line).ms);
  expect(files).toHaveLength(6);
  expect(kept).toEqual([...Array(40).keys()].slice(-kept.length));
});

test("a log that cannot be written warns once and fails no call", () => {
  const file = join(mkdtempSync(join(tmpdir(), "audit-")), "file");
  writeFileSync(file, "");
  const warn = vi.fn();
  const write = auditLog(join(file, "below"), warn);
  write(record(1));
  write(record(2));
  expect(warn).toHaveBeenCalledOnce();
});

test("folders follow XDG, else the platform", () => {
  const env = { HOME: "/home/u", LOCALAPPDATA: "/local", XDG_CACHE_HOME: "relative" };
  expect(userFolders(env, "linux")).toEqual({
    state: join("/home/u/.local/state/ferrule"),
    cache: join("/home/u/.cache/ferrule"),
  });
  expect(userFolders(env, "darwin").cache).toBe(join("/home/u/Library/Caches/ferrule"));
  expect(userFolders(env, "win32").state).toBe(join("/local/ferrule/state"));
  expect(userFolders({ ...env, XDG_STATE_HOME: "/x" }, "darwin").state).toBe(join("/x/ferrule"));
});
