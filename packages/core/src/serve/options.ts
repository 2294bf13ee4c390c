import { DEFAULT_MAX_TOKENS } from "../call/app.ts";
import { type SettingValues, setting } from "../define/settings.ts";

/** The settings that every server, and every composition, takes. */
export const commonSettings = {
  readOnly: setting.toggle({ help: "Offer only the tools that change nothing", narrows: true }),
  tools: setting.list({ help: "Offer only these tools", value: "a,b", commas: true, narrows: true }),
  deny: setting.list({ help: "Never read, change or upload files that match", value: "glob", narrows: true }),
  unmask: setting.toggle({
    help: "Show the credentials in files, which are masked by default",
    grants: true,
  }),
  maxTokens: setting.number({
    help: "Tokens in one reply",
    default: DEFAULT_MAX_TOKENS,
    min: 500,
    narrows: true,
  }),
  http: setting.text({ help: "Serve Streamable HTTP at /mcp instead of stdio", value: "[host:]port" }),
  publicUrl: setting.text({
    help: "HTTP: the URL that clients use, if not the listening address",
    value: "url",
  }),
  oauthIssuer: setting.text({ help: "HTTP: accept this authorization server's access tokens", value: "url" }),
  oauthAudience: setting.text({ help: "HTTP: the tokens' audience, if not the public URL", value: "aud" }),
  oauthScopePrefix: setting.text({
    help: "HTTP: what the issuer puts before each scope's name",
    value: "text",
  }),
  oauthScopeClaim: setting.list({
    help: "HTTP: the claims that hold a token's rights (default: scope or scp)",
    value: "a,b",
    commas: true,
  }),
  oauthSubjectClaim: setting.list({
    help: "HTTP: the claims that name the caller, the first one set winning (default: sub)",
    value: "a,b",
    commas: true,
  }),
  oauthClientId: setting.text({
    help: "HTTP: Ferrule's own client at the issuer, for connected accounts and opaque tokens",
    value: "id",
  }),
  allowOrigin: setting.list({
    help: "HTTP: let browser clients from this origin in",
    value: "origin",
    commas: true,
  }),
  maxInFlight: setting.number({ help: "HTTP: calls at a time", default: 512, min: 1 }),
  rateLimit: setting.number({
    help: "HTTP: requests a minute for each caller (default: 6000, or 300000 for the shared token)",
    default: 0,
    min: 1,
  }),
  httpToken: setting.secret({
    help: "HTTP: a bearer token that grants everything. Without it or OAuth, one is made and logged",
    env: ["FERRULE_HTTP_TOKEN"],
  }),
  httpSecret: setting.secret({
    help: "HTTP: signs approvals and encrypts connected accounts. Give every replica the same one",
    env: ["FERRULE_HTTP_SECRET"],
  }),
  oauthClientSecret: setting.secret({
    help: "HTTP: the secret of --oauth-client-id",
    env: ["FERRULE_OAUTH_CLIENT_SECRET"],
  }),
  storeUrl: setting.secret({
    help: "HTTP: a Redis or Valkey for replicas to share. Without it, the store is in the state folder",
    env: ["FERRULE_STORE_URL"],
  }),
  metricsToken: setting.secret({
    help: "HTTP: a bearer token for /metrics, which is off without one",
    env: ["FERRULE_METRICS_TOKEN"],
  }),
};

export type CommonSettings = SettingValues<typeof commonSettings>;
