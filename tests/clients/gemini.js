import { join } from "node:path";
import { generateContent } from "./formats/gemini.js";
import { installed } from "./install.js";

/** Gemini CLI, with the project trusted. */
export const gemini = {
  format: generateContent,
  program: () => installed("gemini"),

  prepare({ home, project, write }, url) {
    write(join(home, ".gemini", "trustedFolders.json"), { [project]: "TRUST_FOLDER" });
    write(join(home, ".gemini", "settings.json"), {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    });
    // With no model named, it first asks one model which other to use.
    return { GEMINI_API_KEY: "dummy-key", GOOGLE_GEMINI_BASE_URL: url, GEMINI_MODEL: "gemini-2.5-pro" };
  },
};
