import { DEFAULT_MAX_TOKENS } from "../call/app.ts";
import { type SettingValues, setting } from "../define/settings.ts";

/** The settings that every server, and every composition, takes. */
export const commonSettings = {
  readOnly: setting.toggle({ help: "Offer only the tools that change nothing" }),
  tools: setting.list({ help: "Offer only these tools", value: "a,b" }),
  maxTokens: setting.number({ help: "Tokens in one reply", default: DEFAULT_MAX_TOKENS, min: 500 }),
};

export type CommonSettings = SettingValues<typeof commonSettings>;
