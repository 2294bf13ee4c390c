import { posix, win32 } from "node:path";
import { expect, test } from "vitest";
import { relativeInside } from "./paths.ts";
import { Policy } from "./policy.ts";
import { grantsPowers, isSecretPath } from "./protection.ts";

const policyOf = (platform, writable, readOnly, privatePaths = []) =>
  new Policy({
    platform,
    roots: [
      ...writable.map((path) => ({ path, writable: true })),
      ...readOnly.map((path) => ({ path, writable: false })),
    ],
    allow: [],
    privatePaths,
  });
const verdict = (policy, path) => policy.refusal(path, "write")?.[0] ?? "fine";

const windows = policyOf(
  "win32",
  ["C:\\Work", "\\\\nas\\share\\", "Z:\\"],
  ["C:\\Work\\Vendor"],
  ["C:\\Work\\State"],
);

test.each([
  ["c:\\work\\a.txt", "fine"],
  ["\\\\?\\C:\\Work\\a.txt", "fine"],
  ["\\\\NAS\\share\\a.txt", "fine"],
  ["\\\\?\\UNC\\nas\\share\\a.txt", "fine"],
  ["Z:\\a\\b.txt", "fine"],
  ["C:\\Work2\\a.txt", "outside"],
  ["D:\\Work\\a.txt", "outside"],
  ["\\\\nas\\share2\\a.txt", "outside"],
  ["C:\\Work\\VENDOR\\a.txt", "read-only"],
  ["C:\\Work\\state\\a", "own files"],
  ["C:\\Work\\.GIT\\config", "secrets"],
  ["C:\\Work\\.claude\\settings.json", "powers"],
  ["C:\\Work\\.env::$DATA", "reads as another"],
  ["C:\\Work\\.mcp.json.", "reads as another"],
  ["C:\\Work\\.git \\config", "reads as another"],
  ["C:\\Work\\nul.txt", "reads as another"],
])("on Windows, %s is %s", (path, expected) => {
  expect(verdict(windows, path)).toContain(expected);
});

test("on Windows, only a share that a folder is on may be resolved", () => {
  const paths = ["\\\\nas\\share\\a", "C:\\a", "\\\\alias\\s\\a", "\\\\other\\share\\a", "\\\\.\\pipe\\a"];
  expect(paths.map((path) => windows.isForeignShare(path, ["\\\\alias\\s"]))).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
  expect(["c:\\work\\a\\b", "D:\\a"].map((path) => relativeInside("C:\\Work", path, win32))).toEqual([
    "a/b",
    undefined,
  ]);
});

test.each([
  ["/Users/me/app/a\\b:c", "fine"],
  ["/Users/me/.codex/worktrees/1/app/a", "fine"],
  ["/Users/me/APP/a", "outside"],
  ["/Users/me/app/VENDOR/a", "read-only"],
  ["/Users/me/app/.\u017fsh/config", "secrets"],
  ["/Users/me/app/.g\u200cit/config", "secrets"],
  ["/Users/me/.ssh/config", "secrets"],
])("on macOS, %s is %s", (path, expected) => {
  const roots = ["/Users/me/app", "/Users/me/.codex/worktrees/1/app", "/Users/me/.ssh"];
  expect(verdict(policyOf("darwin", roots, ["/Users/me/app/vendor"]), path)).toContain(expected);
});

test("the whole disk can be a folder", () => {
  const policy = policyOf("linux", ["/"], []);
  expect(["/", "/a", "/.env"].map((path) => verdict(policy, path))).toEqual([
    "fine",
    "fine",
    expect.stringContaining("secrets"),
  ]);
});

test("ordinary names are not protected", () => {
  const names = [
    ".env.example",
    ".env.local.sample",
    "example.env",
    "env.ts",
    ".environment",
    "id_rsa.pub",
    ".gitignore",
    ".github/a.yml",
    "keys.ts",
    "key.ts",
    ".env.d.ts",
    "certifi/cacert.pem",
  ];
  expect(names.filter((name) => isSecretPath(name) || grantsPowers(name))).toEqual([]);
  expect(["prod.env", ".env-local", ".env~", "a/id_rsa_old"].filter((name) => !isSecretPath(name))).toEqual(
    [],
  );
});

test("a path is inside only once its dots are resolved", () => {
  const paths = ["/in/a/.b", "/in/a/", "/in//a", "/in/./a", "/in/../out", "/in/a/../..", "/in-sibling/a"];
  expect(paths.map((path) => relativeInside("/in", path, posix))).toEqual([
    "a/.b",
    "a",
    "a",
    "a",
    undefined,
    undefined,
    undefined,
  ]);
});

test("an absolute --allow glob lifts that path, and no namesake below the root", () => {
  const roots = [{ path: "/p", writable: true }];
  const allowing = new Policy({ roots, allow: ["/p/.env"], privatePaths: [], platform: "linux" });
  expect(allowing.refusal("/p/.env", "read")).toBeUndefined();
  expect(allowing.refusal("/p/p/.env", "read")).toBeDefined();
});
