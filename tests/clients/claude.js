import { existsSync } from "node:fs";
import { join } from "node:path";
import { anthropic } from "./formats/anthropic.js";
import { installed } from "./install.js";

const KEY = "dummy-key";

/** Claude Code, as a person has it after answering the questions of its first start. */
export const claude = {
  format: anthropic,
  program: () => installed("claude"),

  prepare({ home, project, write }, url) {
    const state = join(home, ".claude.json");
    if (!existsSync(state))
      write(state, {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY] },
        projects: { [project]: { hasTrustDialogAccepted: true, enabledMcpjsonServers: ["ferrule"] } },
      });
    return {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // Otherwise `claude -p` goes on without a server that takes two seconds, as on a busy machine.
      CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "60000",
      // The default with Anthropic's own address. With any other, Claude Code would send every tool at once.
      ENABLE_TOOL_SEARCH: "true",
    };
  },
};
