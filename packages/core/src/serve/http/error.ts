import type { ServerResponse } from "node:http";
import type { FerruleError } from "../../errors/error.ts";

/** Ends a request before it reaches the protocol. */
export class HttpError extends Error {
  readonly response: Response;

  constructor(message: string, response: Response) {
    super(message);
    this.response = response;
  }
}

export function refuse(
  status: number,
  { message }: FerruleError,
  headers: Record<string, string> = {},
): HttpError {
  const body = { jsonrpc: "2.0", id: null, error: { code: -32000, message } };
  return new HttpError(message, Response.json(body, { status, headers }));
}

export async function send(response: Response, to: ServerResponse): Promise<void> {
  to.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
}
