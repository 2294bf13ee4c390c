import { type Call, define, setting, writeSettings } from "@ferrule/core";
import { Api } from "./api/client.ts";
import { Connection } from "./api/connection.ts";
import { isCliSignedIn, resolveHost, tokenFromCli } from "./api/host.ts";
import { RepoScope } from "./api/scope.ts";
import { References } from "./references.ts";

export interface Context extends Call {
  api: Api;
  refs: References;
  scope: RepoScope;
  /** Globs of the protected paths that a draft may change. */
  allowedPaths: readonly string[];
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
    token: setting.secret({
      help: "An access token. Without one, the GitHub CLI's is used on stdio, else only public reads work",
      env: ["GITHUB_TOKEN", "GH_TOKEN", "GITHUB_PERSONAL_ACCESS_TOKEN"],
    }),
    apiUrl: setting.text({ help: "The REST API's address", flag: false, env: ["GITHUB_API_URL"] }),
    host: setting.text({ help: "An Enterprise host name", flag: false, env: ["GITHUB_HOST", "GH_HOST"] }),
  },
  signedIn: isCliSignedIn,
  async setup(settings, host) {
    const github = resolveHost(settings);
    const scope = new RepoScope(settings);
    const [{ Octokit }, token] = await Promise.all([
      import("@octokit/rest"),
      settings.token ?? (host.remote ? undefined : tokenFromCli(github, host.env)),
    ]);
    if (token) host.addSecret(token);
    return {
      connection: new Connection(Octokit, github, token),
      scope,
      refs: new References(github, scope),
      allowedPaths: settings.allow.filter((glob) => glob.trim() !== ""),
    };
  },
  context: ({ connection, ...shared }, call) => ({ api: new Api(connection, shared.scope, call), ...shared }),
});
