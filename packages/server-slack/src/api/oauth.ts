import type { OAuthService } from "@ferrule/core";
import readOnlyManifest from "../../manifests/read-only.json" with { type: "json" };
import readWriteManifest from "../../manifests/read-write.json" with { type: "json" };
import { apiUrlOf } from "./credentials.ts";

type Settings = Record<"clientId" | "clientSecret" | "apiUrl", string | undefined>;

/** Describes how a caller connects their own Slack account, if the operator has named an app for that. */
export function slackOAuth(
  { clientId, clientSecret, apiUrl }: Settings,
  readOnly: boolean,
): OAuthService | undefined {
  if (!clientId) return undefined;
  const api = apiUrlOf(apiUrl);
  const { scopes } = (readOnly ? readOnlyManifest : readWriteManifest).oauth_config;
  return {
    title: "Slack",
    clientId,
    clientSecret,
    authorizeUrl: new URL("/oauth/v2/authorize", api).href,
    tokenUrl: new URL("oauth.v2.access", api).href,
    parameters: { user_scope: scopes.user.join() },
    pkce: false,
    // At the first exchange the top level is the bot's token. A refresh gives the user's there.
    tokensIn: (response) => (response.token_type === "user" ? response : (response.authed_user ?? {})),
  };
}
