// A registry mirror may lack a package for another platform, and pnpm then leaves it out without a word.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { repository } from "../support/binaries.js";

const text = readFileSync(join(repository, "pnpm-lock.yaml"), "utf8");
// The first document locks pnpm itself.
const documents = parseAllDocuments(text).map((document) => document.toJS());
const packages = Object.assign({}, ...documents.map((document) => document.packages));
const snapshots = Object.assign({}, ...documents.map((document) => document.snapshots));

const LINUX = { os: "linux", cpu: "x64", libc: "glibc" };
const PLATFORMS = [
  { os: "darwin", cpu: "x64" },
  { os: "darwin", cpu: "arm64" },
  { os: "win32", cpu: "x64" },
  { os: "linux", cpu: "arm64", libc: "glibc" },
  { os: "linux", cpu: "arm64", libc: "musl" },
];

/** The optional dependencies of a package that are built for this platform. */
function buildsOf(id, platform) {
  return Object.entries(snapshots[id]?.optionalDependencies ?? {})
    .map(([name, version]) => `${name}@${version}`)
    .filter((build) => {
      const { os, resolution, ...limits } = packages[build] ?? {};
      // libsql's builds say this only in their names.
      limits.libc ??= /-musl/.test(build) ? ["musl"] : /-gnu/.test(build) ? ["glibc"] : undefined;
      const fits = (key) => !platform[key] || !limits[key] || limits[key].includes(platform[key]);
      return resolution?.integrity && os?.includes(platform.os) && fits("cpu") && fits("libc");
    });
}

const native = Object.keys(snapshots).filter(
  (id) => packages[id]?.os?.length !== 1 && buildsOf(id, LINUX).length > 0,
);

test.each(PLATFORMS)("every native package is locked for %j", (platform) => {
  expect(native.join()).toMatch(/ripgrep.*libsql.*sharp/);
  const isWindows = platform.os === "win32";
  // A build may come in several packages, as sharp's does everywhere but on Windows.
  const needed = (id) => (isWindows ? 1 : buildsOf(id, LINUX).length);
  const lacking = native.filter((id) => buildsOf(id, platform).length < needed(id));
  // Windows has no extended attributes, and never loads that package.
  expect(lacking).toEqual(isWindows ? [expect.stringMatching(/^@napi-rs\/xattr@/)] : []);
});

test("the lockfile names no registry, so it installs from any", () => {
  const located = Object.entries(packages).filter(
    ([, { resolution }]) => Object.keys(resolution).join() !== "integrity",
  );
  expect(located).toEqual([]);
  // An author's note on an old version may have a link.
  expect(text.split("\n").filter((line) => /:\/\//.test(line) && !/^ +deprecated:/.test(line))).toEqual([]);
});
