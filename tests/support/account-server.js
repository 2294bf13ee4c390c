// A contributor's server that gets connected accounts by describing its service's OAuth endpoints.
import { define, jsonApi, main, page, setting, z } from "@ferrule/core";
import { CLIENT } from "./fake-oauth.js";

const { tool, resource, server } = define({
  name: "crm",
  settings: {
    url: setting.text({ help: "The service" }),
    token: setting.secret({ help: "The operator's own token", env: ["CRM_TOKEN"] }),
  },
  oauth: ({ url }) => ({
    title: "The CRM",
    clientId: CLIENT.id,
    clientSecret: CLIENT.secret,
    authorizeUrl: `${url}/login/oauth/authorize`,
    tokenUrl: `${url}/login/oauth/access_token`,
  }),
  setup({ url, token: shared }, { account, share }) {
    const { token, renew } = account;
    const headers = { authorization: `Bearer ${shared ?? token}` };
    const api = jsonApi({ service: "The CRM", baseUrl: url, headers, renewToken: renew });
    return { token, share, watchers: new Set(), me: (query) => api.get("/me", z.string(), query) };
  },
});

const simple = (name, effect, run) => tool({ name, effect, description: "Does one thing.", input: {}, run });

await main(
  server({
    version: "1.0.0",
    instructions: "A server for tests.",
    tools: [
      { ...simple("echo", "read", ({ text }) => text), input: { text: z.string() } },
      simple("me", "read", (_, { me }) => me()),
      simple("slow", "read", (_, { me }) => me({ slow: true })),
      simple("rows", "read", () => page([1, 2, 3], String, { limit: 1 })),
      simple("leak", "read", (_, { token }) => Promise.reject(new Error(`Bad token x${token}`))),
      simple("scarce", "read", (_, { share }) =>
        share("searches", 9, 3600 * 24 * 365).then(() => "Searched"),
      ),
      simple("touch", "add", (_, { watchers }) => `${[...watchers].map((changed) => changed()).length} told`),
      simple("shred", "destroy", () => "Shredded"),
    ],
    resources: [
      resource({
        name: "inbox",
        uri: "crm://inbox",
        description: "The caller's inbox.",
        read: (_, { me }) => me(),
        watch(_, { watchers }, changed) {
          watchers.add(changed);
          return () => watchers.delete(changed);
        },
      }),
    ],
  }),
);
