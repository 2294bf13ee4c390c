// The commands that the manual shows, taken from its Markdown.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { repository } from "./binaries.js";

const namesIn = (folder) => readdirSync(join(repository, folder));

export const pages = [
  ...namesIn("."),
  ...namesIn("docs").map((name) => `docs/${name}`),
  ...namesIn("packages").map((name) => `packages/${name}/README.md`),
].filter((path) => path.endsWith(".md"));

/** The text of each code block of that language in a page. */
export function blocksOf(page, language) {
  const text = readFileSync(join(repository, page), "utf8");
  return [...text.matchAll(/^```(\w*)\r?\n(.*?)^```/gms)]
    .filter(([, found]) => found === language)
    .map(([, , code]) => code.trimEnd());
}

/** A page's shell commands, without their comments. */
export const commandsOf = (page) =>
  blocksOf(page, "sh").flatMap((code) => code.replace(/ +# .*/g, "").split(/\r?\n/));
