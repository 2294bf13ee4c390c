import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence text of every package that these bundled modules came from. */
export function licenceNotices(moduleIds) {
  const folders = moduleIds.map((id) => /^[^\0]*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(id)?.[0]);
  const notices = [...new Set(folders)].filter(Boolean).map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder)
      .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return `${notices.sort().join(`\n\n${"-".repeat(72)}\n\n`)}\n`;
}
