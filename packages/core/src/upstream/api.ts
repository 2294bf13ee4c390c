import type * as z from "zod";
import { type ErrorKind, FerruleError } from "../errors/error.ts";
import { clip } from "../text/format.ts";
import { type UpstreamOptions, upstreamFetch } from "./fetch.ts";

/**
 * Builds a URL path in which each value stays one segment.
 * @example
 * route`/orders/${"a/b"}`; // "/orders/a%2Fb"
 */
export function route(literals: TemplateStringsArray, ...values: (string | number)[]): string {
  const segments = values.map((value) => {
    // Encoding leaves these as they are, and a URL parser would then drop or climb a segment.
    if (/^\.{0,2}$/.test(String(value)))
      throw new FerruleError("invalid", `"${value}" is not a name or id`, "Give a real one");
    return encodeURIComponent(value);
  });
  return String.raw(literals, ...segments);
}

export interface JsonApiOptions extends UpstreamOptions {
  baseUrl: string;
  headers?: Record<string, string>;
}

type Query = Readonly<Record<string, string | number | boolean | undefined>>;

const FAILURES: Record<number, readonly [ErrorKind, fix: string]> = {
  401: ["auth", "Check the token"],
  403: ["denied", "Check what the token may do"],
  404: ["not_found", "Check the name or id"],
  409: ["conflict", "Read it again, then retry"],
  410: ["not_found", "It was deleted"],
  413: ["too_large", "Send less"],
};

/**
 * Makes a client for a JSON API that has no SDK of its own. Answers are checked against a schema.
 * @example
 * const order = await jsonApi({ service: "The shop", baseUrl, signal }).get("/orders/7", Order);
 */
export function jsonApi({ baseUrl, headers, ...options }: JsonApiOptions) {
  const fetch = upstreamFetch(options);

  async function request<T>(
    method: string,
    path: string,
    schema: z.ZodType<T>,
    query: Query,
    body?: unknown,
  ) {
    const url = new URL(baseUrl.replace(/\/$/, "") + path);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/json",
        ...(body !== undefined && { "content-type": "application/json" }),
        ...headers,
      },
      body: JSON.stringify(body),
    });
    if (!response.ok) {
      const [kind, fix] = FAILURES[response.status] ?? ["invalid", "Check the arguments"];
      const reason = clip(await response.text(), 200);
      throw new FerruleError(
        kind,
        `${options.service} answered ${response.status} for ${path}${reason && `: ${reason}`}`,
        fix,
      );
    }
    const json: unknown = await response.json().catch(() => undefined);
    const parsed = schema.safeParse(json, { reportInput: true });
    if (parsed.success) return parsed.data;
    const [problem, fix] =
      json === undefined
        ? ["not JSON", "Check the host setting"]
        : [
            mismatch(parsed.error.issues[0]),
            "The server's schema for this answer must be corrected; report it",
          ];
    const what = `${options.service} answered ${path} in an unexpected form (${problem})`;
    if (method === "GET") throw new FerruleError("unavailable", what, fix);
    throw new FerruleError("unknown_outcome", `${what}, so the change may have been made`, fix);
  }

  return {
    get: <T>(path: string, schema: z.ZodType<T>, query: Query = {}) => request("GET", path, schema, query),
    send: <T>(
      method: "POST" | "PUT" | "PATCH" | "DELETE",
      path: string,
      body: unknown,
      schema: z.ZodType<T>,
    ) => request(method, path, schema, {}, body),
  };
}

/** Such as `next: expected string, received null`. */
function mismatch(issue: z.core.$ZodIssue | undefined): string {
  return `${issue?.path.join(".") || "the body"}: ${issue?.message.replace(/^Invalid input: /, "")}`;
}
