import { expect, test } from "vitest";
import { matchingPaths } from "./glob.ts";

const paths = ["a.ts", ".github/b.ts", "app/(shop)/[id]/page.tsx", "app/shop/i/page.tsx", "c++/@x/!y.h"];

test.each([
  ["**/*.ts", [0, 1]],
  ["*.{ts,js}", [0]],
  ["app/(shop)/[id]/*", [2]],
  ["c++/@x/!*", [4]],
])("%s", (glob, expected) => {
  expect(matchingPaths(glob, paths)).toEqual(expected.map((index) => paths[index]));
});

test("a glob that backtracks without end is stopped", () => {
  expect(() => matchingPaths(`${"*a".repeat(20)}b`, ["a".repeat(100)])).toThrow(/^too_large/);
});
