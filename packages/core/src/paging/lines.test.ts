import { expect, test } from "vitest";
import { lineMatcher } from "../text/pattern.ts";
import { matchingLines } from "./lines.ts";

const text = Array.from({ length: 20 }, (_, index) => `Row ${index + 1}`).join("\r\n");
const shown = (reply) => [...reply.entries()].map(({ content }) => content);

test("matches come with their neighbours, each line once", () => {
  const numbers = shown(matchingLines(text, "row (1|2|20)$")).map((line) => Number.parseInt(line, 10));
  expect(numbers).toEqual([1, 2, 3, 4, 18, 19, 20]);
});

test("a range confines the search and keeps the file's numbers", () => {
  expect(shown(matchingLines(text, "0$", { tail: 2 }))).toEqual(["19\tRow 19", "20\tRow 20"]);
  expect(shown(matchingLines(text, "0$", { first: 2, last: 4 }))).toEqual(["(no match in 3 lines)"]);
});

test("what is not a regular expression is taken literally", () => {
  expect(lineMatcher("run(")(["a", "RUN(1)", "run"])).toEqual([1]);
});

test("endless backtracking is stopped", () => {
  expect(() => lineMatcher("(a+)+$")([`${"a".repeat(60)}!`])).toThrow(/^too_large: The pattern/);
});
