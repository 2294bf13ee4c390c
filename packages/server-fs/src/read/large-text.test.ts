import { closeSync, fstatSync, openSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lines } from "@ferrule/core";
import { splitLines } from "@ferrule/core/text";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../test/files.js";
import { TextFile } from "../text/text-file.ts";
import { numberedLines } from "./large-text.ts";

const ENCODINGS = {
  plain: (text) => Buffer.from(text),
  marked: (text) => Buffer.from(`\ufeff${text}`),
  little: (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  big: (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

async function shown(entries) {
  const all = [];
  try {
    for await (const { content } of entries()) all.push(content);
  } catch (error) {
    return error.message;
  }
  return all;
}

test("streamed lines are the lines that core shows, wherever the chunks end", async () => {
  const folder = scratchFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // U+0A0D holds both line-end bytes in UTF-16.
  const unit = fc.oneof(
    { weight: 40, arbitrary: fc.constantFrom("a", "é", "😀", "\u0a0d", "\n", "\r", "\r\n") },
    { weight: 1, arbitrary: fc.constantFrom("é".repeat(9999), "x".repeat(10_000)) },
  );
  const range = fc.oneof(
    fc.record({ tail: fc.integer({ min: 2, max: 9 }) }),
    fc
      .tuple(fc.integer({ min: 1, max: 9 }), fc.constantFrom(1, 4, Number.POSITIVE_INFINITY))
      .map(([first, more]) => ({ first, last: first + more })),
  );
  const property = fc.asyncProperty(
    fc.array(unit, { minLength: 1, maxLength: 30, size: "max" }).map((units) => units.join("")),
    fc.constantFrom(...Object.keys(ENCODINGS)),
    fc.constantFrom(8, 10, 64),
    range,
    async (text, encoding, chunkBytes, range) => {
      // A line that is read alone comes in pieces, one a page.
      fc.pre(splitLines(text).length > 1);
      writeFileSync(join(folder, "a"), ENCODINGS[encoding](text));
      const fd = openSync(join(folder, "a"), "r");
      const file = new TextFile({ fd, stats: fstatSync(fd) }, { bytes: (bytes) => bytes }, { chunkBytes });
      const streamed = await shown(() => numberedLines(file, range, undefined));
      closeSync(fd);
      expect(streamed).toEqual(await shown(() => lines(text, range).entries()));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400, endOnFailure: true });
});
