import type { IncomingMessage, ServerResponse } from "node:http";

/** Lets pages from `origin` read the response. Returns true if this was a preflight, which is then answered. */
export function allowOrigin(origin: string, request: IncomingMessage, response: ServerResponse): boolean {
  response.setHeader("access-control-allow-origin", origin).setHeader("vary", "origin");
  response.setHeader("access-control-expose-headers", "www-authenticate, retry-after, mcp-protocol-version");
  if (request.method !== "OPTIONS") return false;
  response.writeHead(204, {
    "access-control-allow-methods": "GET, POST, DELETE",
    // A tool can have headers of its own, so they cannot be listed here.
    "access-control-allow-headers": request.headers["access-control-request-headers"] ?? "",
    "access-control-max-age": "7200",
  });
  response.end();
  return true;
}
