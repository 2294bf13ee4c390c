import { anthropic } from "./formats/anthropic.js";
import { installed } from "./install.js";

const SWITCHED_OFF = ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"];

export const opencode = {
  format: anthropic,
  program: () => installed("opencode"),

  prepare: (_, url) => ({
    ...Object.fromEntries(SWITCHED_OFF.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
    OPENCODE_CONFIG_CONTENT: JSON.stringify({
      model: "anthropic/claude-sonnet-4-5",
      provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: "dummy-key" } } },
    }),
    // It installs a package for plugins at each start, and would keep trying with no network.
    npm_config_offline: "true",
  }),
};
