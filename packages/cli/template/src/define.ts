import { define, FerruleError, setting, writeSettings } from "@ferrule/core";
import { itemsApi } from "./api.ts";

export const { tool, resource, prompt, server } = define({
  name: "acme-app",
  namespace: "acmeapp",
  settings: {
    token: setting.secret({ help: "The API token", env: ["ACME_APP_TOKEN"] }),
    apiUrl: setting.text({
      help: "The API's address",
      value: "url",
      env: ["ACME_APP_API_URL"],
      default: "https://api.acme-app.example",
    }),
    ...writeSettings("items"),
  },
  // Runs at the first call, so a missing token does not stop the handshake.
  setup({ token, apiUrl }) {
    if (!token) throw new FerruleError("auth", "There is no token", "Set ACME_APP_TOKEN");
    return { token, apiUrl };
  },
  // Runs for each call, so that cancelling the call cancels its requests.
  context: ({ token, apiUrl }, { signal }) => ({ api: itemsApi(apiUrl, token, signal) }),
});
