// The reference GitHub server of the MCP project. GitHub's own is a Go program, which is not run here.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { peer } from "../harness.js";

/** It has no setting for the host, so a copy is made with the address replaced. */
export function referenceServer(url) {
  const folder = peer("@modelcontextprotocol/server-github", "2025.4.8");
  const copy = join(folder, "loopback");
  cpSync(join(folder, "dist"), copy, { recursive: true });
  for (const name of readdirSync(copy, { recursive: true }).filter((each) => each.endsWith(".js"))) {
    const code = readFileSync(join(copy, name), "utf8").replaceAll("https://api.github.com", url);
    if (code.includes("https://")) throw new Error(`${name} of the peer names another host`);
    writeFileSync(join(copy, name), code);
  }
  return join(copy, "index.js");
}

const at = { owner: "octo", repo: "site" };
const pull = { ...at, pull_number: 7 };

/** Its calls for the recorded jobs that it can do. */
export const PEER_CALLS = {
  "search issues": [["search_issues", { q: "x" }]],
  "search code": [["search_code", { q: "x" }]],
  "search repositories": [["search_repositories", { query: "x" }]],
  "list issues": [["list_issues", at]],
  "pull request": ["", "_status", "_reviews", "_comments", "_files"].map((part) => [
    `get_pull_request${part}`,
    pull,
  ]),
  file: [["get_file_contents", { ...at, path: "a" }]],
  folder: [["get_file_contents", { ...at, path: "d" }]],
};
