import { type Call, define, setting, writeSettings } from "@ferrule/core";
import { Api } from "./api/client.ts";
import { Connection } from "./api/connection.ts";
import { isCliSignedIn, resolveHost, tokenFor, tokenFromCli } from "./api/host.ts";
import { RepoScope } from "./api/scope.ts";
import { References } from "./references/resolve.ts";

export interface Context extends Call {
  api: Api;
  refs: References;
  scope: RepoScope;
  /** Globs of the protected paths that a draft may change. */
  allowedPaths: readonly string[];
  /** Patterns of the labels that may be set on any pull request. */
  pullLabels: readonly string[];
}

export const { tool, resource, prompt, server } = define({
  name: "github",
  namespace: "gh",
  settings: {
    repo: setting.list({
      value: "pattern",
      help: "Confine everything to these repositories, such as octo/site or octo/*",
      narrows: true,
    }),
    ...writeSettings("repositories"),
    allow: setting.list({
      value: "glob",
      help: "Let a draft change these protected paths, such as workflows",
    }),
    prLabel: setting.list({
      value: "pattern",
      help: "Let these labels be set on other people's pull requests",
      commas: true,
    }),
    token: setting.secret({
      help: "An access token. Without one, the GitHub CLI's is used on stdio, else only public reads work",
      env: ["GITHUB_TOKEN", "GH_TOKEN", "GITHUB_PERSONAL_ACCESS_TOKEN"],
    }),
    enterpriseToken: setting.secret({
      help: "The token for an Enterprise Server, where it wins over the others",
      env: ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"],
    }),
    clientId: setting.text({
      help: "A GitHub App's client id, with which each caller connects their own account",
      flag: false,
      httpOnly: true,
      env: ["GITHUB_OAUTH_CLIENT_ID"],
    }),
    clientSecret: setting.secret({
      help: "That app's client secret",
      httpOnly: true,
      env: ["GITHUB_OAUTH_CLIENT_SECRET"],
    }),
    apiUrl: setting.text({ help: "The REST API's address", flag: false, env: ["GITHUB_API_URL"] }),
    host: setting.text({ help: "An Enterprise host name", flag: false, env: ["GITHUB_HOST", "GH_HOST"] }),
  },
  signedIn: isCliSignedIn,
  oauth({ clientId, clientSecret, ...settings }, { env }) {
    if (!clientId) return undefined;
    const { cloud, web, rest } = resolveHost(settings, env);
    const login = `${cloud ? `https://${web}` : new URL(rest).origin}/login/oauth`;
    return {
      title: "GitHub",
      clientId,
      clientSecret,
      authorizeUrl: `${login}/authorize`,
      tokenUrl: `${login}/access_token`,
    };
  },
  async setup(settings, host) {
    const github = resolveHost(settings, host.env);
    const scope = new RepoScope(settings);
    const [{ Octokit }, token] = await Promise.all([
      import("@octokit/rest"),
      host.account?.token ??
        tokenFor(github, settings) ??
        (host.remote ? undefined : tokenFromCli(github, host.env)),
    ]);
    // Core keeps a connected account's token secret by itself.
    if (token && !host.account) host.addSecret(token);
    return {
      connection: new Connection(Octokit, github, token, host),
      scope,
      workingDir: host.remote ? undefined : process.cwd(),
      pullLabels: settings.prLabel,
      // An empty glob would match every path.
      allowedPaths: settings.allow.filter((glob) => /[^\s,]/.test(glob)),
    };
  },
  context({ connection, workingDir, ...shared }, call) {
    const api = new Api(connection, shared.scope, call);
    return { api, refs: new References(api, shared.scope, call, workingDir), ...shared };
  },
});
