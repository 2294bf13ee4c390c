import type * as z from "zod";
import { type ErrorKind, FerruleError } from "../reply/error.ts";
import { clip } from "../reply/format.ts";
import { type UpstreamOptions, upstreamFetch } from "./fetch.ts";

/** A URL path in which each value stays one segment: route`/orders/${id}`. */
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

/** A client for a JSON API that has no SDK of its own. Responses are checked against a schema. */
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
    const parsed = schema.safeParse(await response.json().catch(() => undefined));
    if (parsed.success) return parsed.data;
    const what = `${options.service} answered ${path} in an unexpected form (${parsed.error.issues[0]?.path.join(".") || "not the JSON expected"})`;
    throw new FerruleError(
      method === "GET" ? "unavailable" : "unknown_outcome",
      what,
      "Check the host setting",
    );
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
