import { expect, test } from "vitest";
import { matchesWildcard, matchingPaths } from "./glob.ts";

const PATHS = [
  "a.ts",
  "B.TS",
  "src/b.ts",
  "src/c.js",
  "app/[id]/route.ts",
  "app/i/route.ts",
  "app/[...slug]/page.js",
  "app/(shop)/x.js",
];

test.each([
  ["*.ts", {}, ["a.ts", "src/b.ts", "app/[id]/route.ts", "app/i/route.ts"]],
  ["*.ts", { anchored: true }, ["a.ts"]],
  ["*.ts", { anchored: true, ignoreCase: true }, ["a.ts", "B.TS"]],
  ["src, !*.js", {}, ["src/b.ts"]],
  ["src", { namesOnly: true }, []],
  ["/home/me/src/*.{js, jsx}", { bases: ["/home/me"] }, ["src/c.js"]],
  ["app/[id]/route.ts", {}, ["app/[id]/route.ts"]],
  ["app/[...slug]/*", {}, ["app/[...slug]/page.js"]],
  ["app/[hi]/route.ts", {}, ["app/i/route.ts"]],
  ["app/(shop)/*", {}, ["app/(shop)/x.js"]],
])("%s with %j", (glob, options, paths) => expect(matchingPaths(glob, PATHS, options)).toEqual(paths));

test("in a name's pattern, only * is special", () => {
  expect(matchesWildcard("Team-*", "team-a/b")).toBe(true);
  expect(matchesWildcard("a.b", "axb")).toBe(false);
});
