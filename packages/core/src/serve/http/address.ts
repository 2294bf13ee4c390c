import { FerruleError } from "../../errors/error.ts";

/** Reads `8080`, `0.0.0.0:8080` or `[::1]:8080`. */
export function parseAddress(text: string): { host: string; port: number } {
  const [, host = "127.0.0.1", port] = /^(?:([\w.-]+|\[[\da-f:]+\])?:)?(\d{1,5})$/i.exec(text) ?? [];
  if (port !== undefined && Number(port) <= 65_535) return { host, port: Number(port) };
  throw new FerruleError("invalid", `--http cannot be "${text}"`, "Give a port, or host:port");
}

export function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.search || url.hash) {
    throw new FerruleError(
      "invalid",
      `--public-url cannot be "${text}"`,
      "Give one such as https://example.com/mcp",
    );
  }
  if (url.pathname === "/") url.pathname = "/mcp";
  return url;
}
