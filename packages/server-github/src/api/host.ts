import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Environment, FerruleError, isLoopback, serviceUrl } from "@ferrule/core";

export interface GitHubHost {
  /** The REST root, without a closing slash. */
  rest: string;
  graphql: string;
  /** The host in the links that people paste. */
  web: string;
  /** github.com or ghe.com, and not an Enterprise Server. */
  cloud: boolean;
  loopback: boolean;
  /** The variable that should hold the token. */
  tokenVariable: "GITHUB_TOKEN" | "GH_ENTERPRISE_TOKEN";
}

const CLOUD = /^(?:api\.|www\.)?(github\.com|[\w-]+\.ghe\.com)$/;

export function resolveHost(
  { apiUrl, host }: { apiUrl?: string; host?: string },
  env: Environment = {},
): GitHubHost {
  const given = apiUrl ?? host ?? "github.com";
  const url = serviceUrl(given.includes("://") ? given : `https://${given}`);
  if (!url || url.username) {
    const name = apiUrl ? "GITHUB_API_URL" : "GITHUB_HOST";
    const example = apiUrl ? "https://github.example.com/api/v3" : "github.example.com";
    throw new FerruleError("invalid", `${name} is not an https URL`, `Write it like ${example}`);
  }
  const loopback = isLoopback(url);
  const web = CLOUD.exec(url.host)?.[1];
  if (web) {
    return {
      rest: `https://api.${web}`,
      graphql: `https://api.${web}/graphql`,
      web,
      cloud: true,
      loopback,
      tokenVariable: "GITHUB_TOKEN",
    };
  }
  const rest = url.origin + (apiUrl ? url.pathname.replace(/\/$/, "") : "/api/v3");
  // GH_HOST is set for the GitHub CLI, to which GH_TOKEN and GITHUB_TOKEN are tokens of github.com.
  const isFromCli = !apiUrl && env.GH_HOST?.trim() === host && env.GITHUB_HOST?.trim() !== host;
  return {
    rest,
    graphql: `${rest.replace(/\/v3$/, "")}/graphql`,
    web: url.host,
    cloud: false,
    loopback,
    tokenVariable: isFromCli ? "GH_ENTERPRISE_TOKEN" : "GITHUB_TOKEN",
  };
}

/** Whether a link's host is the configured one. A proxy on this machine stands in for github.com. */
export function isOwnHost(name: string, { web, loopback }: GitHubHost): boolean {
  const host = name.toLowerCase().replace(/^www\./, "");
  return host === web || (loopback && host === "github.com");
}

/** Chooses the token that is meant for this host. */
export function tokenFor(host: GitHubHost, tokens: { token?: string; enterpriseToken?: string }) {
  if (host.cloud) return tokens.token;
  return tokens.enterpriseToken ?? (host.tokenVariable === "GITHUB_TOKEN" ? tokens.token : undefined);
}

/** Gives the token that the GitHub CLI keeps for this very host, if it is installed and signed in. */
export async function tokenFromCli({ web }: GitHubHost, env: Environment): Promise<string | undefined> {
  if (!(env.PATH ?? env.Path)) return undefined;
  const { execFile } = await import("node:child_process");
  // Windows looks for a program in the working directory first, and that may be a cloned repository.
  const options = { env, cwd: dirname(process.execPath), timeout: 5000, windowsHide: true };
  return new Promise((resolve) => {
    execFile("gh", ["auth", "token", "--hostname", web], options, (error, output) =>
      resolve(error ? undefined : output.trim() || undefined),
    );
  });
}

export function isCliSignedIn(env: Environment): boolean {
  return existsSync(join(ghFolder(env), "hosts.yml"));
}

/** Where `gh auth login` records its hosts. Looking there is far quicker than running `gh`. */
function ghFolder({ GH_CONFIG_DIR, XDG_CONFIG_HOME, APPDATA }: Environment): string {
  if (GH_CONFIG_DIR) return GH_CONFIG_DIR;
  if (XDG_CONFIG_HOME) return join(XDG_CONFIG_HOME, "gh");
  return process.platform === "win32" && APPDATA
    ? join(APPDATA, "GitHub CLI")
    : join(homedir(), ".config/gh");
}
