// Writes the table that the token estimate reads, from OpenAI's o200k vocabulary (MIT).
import { writeFileSync } from "node:fs";
import tokens from "gpt-tokenizer/bpeRanks/o200k_base";
import { EMPTY_HASH, extendHash, SLOTS, slotOf, tagOf } from "../dist/text/vocabulary.js";

const table = new Uint16Array(SLOTS);
// A token that is only part of a character is a list of bytes, and is left out.
for (const token of tokens.filter((token) => typeof token === "string")) {
  const hash = token.split("").reduce((sum, unit) => extendHash(sum, unit.charCodeAt(0)), EMPTY_HASH);
  table[slotOf(table, hash)] = tagOf(hash);
}
writeFileSync(
  new URL("../dist/text/vocabulary-table.js", import.meta.url),
  `export const base64 = "${Buffer.from(table.buffer).toString("base64")}";\n`,
);
