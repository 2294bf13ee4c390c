import { FerruleError } from "../errors/error.ts";
import { isLoopback } from "./address.ts";

type Dispatcher = NonNullable<RequestInit["dispatcher"]>;

const agents = new Map<string, Promise<Dispatcher>>();

/** Gives a dispatcher that honours `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, or nothing if none is needed. */
export function proxyFor(url: URL): Promise<Dispatcher> | undefined {
  const variable = (name: string) => process.env[name.toLowerCase()] || process.env[name] || "";
  const setting = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = variable(setting).trim();
  // As in gh, this machine is never reached through a proxy, and a proxy needs no scheme.
  if (!given || given.startsWith("${") || isLoopback(url)) return undefined;
  const proxy = given.includes("://") ? given : `http://${given}`;
  const options = { httpProxy: proxy, httpsProxy: proxy, noProxy: variable("NO_PROXY") };
  const key = JSON.stringify(options);
  const agent =
    agents.get(key) ??
    import("undici")
      .then(({ EnvHttpProxyAgent }) => new EnvHttpProxyAgent(options) as unknown as Dispatcher)
      .catch(() => {
        // The value is not shown, since it may hold a password.
        throw new FerruleError(
          "unavailable",
          `${setting} cannot be used, so nothing was sent`,
          "Write it like http://host:3128",
        );
      });
  agents.set(key, agent);
  return agent;
}

/** Gives the status with which a proxy refused to connect. Nothing has reached the service then. */
export function proxyRefusal(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return /^Proxy response \((\d+)\)/.exec(error.message)?.[1] ?? proxyRefusal(error.cause);
}
