// Pinned copies of the real clients, outside the repository. A copy that is already on the machine is never used.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const VERSIONS = {
  claude: ["@anthropic-ai/claude-code", "2.1.358"],
  codex: ["@openai/codex", "0.177.4"],
  gemini: ["@google/gemini-cli", "0.72.0"],
  opencode: ["opencode-ai", "1.19.5"],
};

/** The copies are kept here between runs. */
const scratch = join(tmpdir(), "ferrule-clients");

/** Installs a client if it is not there yet, and returns its program. */
export function installed(client) {
  const [name, version] = VERSIONS[client];
  const folder = join(scratch, `${name.split("/").at(-1)}-${version}`);
  if (!existsSync(folder)) {
    mkdirSync(scratch, { recursive: true });
    // Renamed at the end, so that an interrupted install is not taken for a whole one.
    const prefix = mkdtempSync(`${folder}.`);
    const flags = ["--prefix", prefix, "--no-audit", "--no-fund", "--loglevel=error"];
    execFileSync("npm", ["install", `${name}@${version}`, ...flags], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    renameSync(prefix, folder);
  }
  return join(folder, "node_modules", ".bin", client);
}
