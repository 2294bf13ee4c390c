import { join } from "node:path";
import { responses } from "./formats/responses.js";
import { installed } from "./install.js";

/** Codex, with the project trusted. */
export const codex = {
  format: responses,
  program: () => installed("codex"),

  /** The script's step that calls one of our tools. */
  call(name, input) {
    const code = `text((await tools.mcp__ferrule__${name}(${JSON.stringify(input)})).content[0].text)`;
    return ["exec", `// @exec: {"yield_time_ms": 120000}\n${code}`];
  },

  prepare({ home, project, write }, url) {
    write(
      join(home, ".codex", "config.toml"),
      `model_provider = "script"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
model_providers.script = { name = "script", base_url = "${url}/v1", wire_api = "responses", env_key = "MODEL_KEY" }
projects.${JSON.stringify(project)}.trust_level = "trusted"
`,
    );
    return { MODEL_KEY: "dummy-key" };
  },
};
