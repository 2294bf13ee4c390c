import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "@ferrule/core/testing";
import { TOKENS } from "../../../packages/server-slack/test/workspace.js";
import { peer } from "../harness.js";
import { startServer } from "../ours.js";

export function startOurs({ slack, folder }) {
  const env = { HOME: folder, SLACK_API_URL: `${slack.origin}/api/`, SLACK_USER_TOKEN: TOKENS.user };
  return startServer("slack", ["--write", "*"], { env, approve: true });
}

export function peerProgram() {
  const name = `slack-mcp-server-${process.platform}-${process.arch.replace("x64", "amd64")}`;
  return join(peer("slack-mcp-server", "1.3.0"), "..", name, "bin", name);
}

/** The Go binary itself, without its Node launcher. `home` holds its cache of people and channels. */
export function startPeer({ slack, folder, certificate }, { flags = [], home = "home" } = {}) {
  const cwd = join(folder, home);
  mkdirSync(cwd, { recursive: true });
  const optional = ["ADD_MESSAGE", "REACTION", "ATTACHMENT"];
  const env = {
    HOME: cwd,
    XDG_CACHE_HOME: cwd,
    SLACK_MCP_XOXP_TOKEN: TOKENS.user,
    SLACK_MCP_SERVER_CA: certificate,
    SLACK_MCP_PROXY: slack.origin,
    HTTPS_PROXY: slack.origin,
    HTTP_PROXY: slack.origin,
    ...Object.fromEntries(optional.map((tool) => [`SLACK_MCP_${tool}_TOOL`, "true"])),
  };
  return launch(peerProgram(), flags, { env, cwd, stderr: "ignore" });
}

/** The peer may answer the handshake before its lists are loaded. */
export async function whenReady(ask) {
  for (let attempt = 0; attempt < 1200; attempt++) {
    const reply = await ask().catch(() => undefined);
    if (reply && !reply.isError) return reply.text;
    await sleep(50);
  }
  throw new Error("The peer did not become ready");
}
