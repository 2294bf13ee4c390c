import { setMaxListeners } from "node:events";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { byteSize } from "../text/format.ts";
import { proxyFor, proxyRefusal } from "./proxy.ts";

export interface UpstreamOptions {
  /** The service's name in errors. */
  service: string;
  /** Usually the call's own, so that cancelling the call cancels its requests. */
  signal?: AbortSignal;
  /**
   * How long the service may stay silent, before the headers or within the body. Unless the body is streamed,
   * the whole request may take one and a half times this, plus a second for each 32 KB that it carries.
   */
  timeoutMs?: number;
  maxBytes?: number;
  /** Hands the body over as it arrives, instead of after the last byte. */
  stream?: boolean;
  /** Which requests are safe to send twice. By default, GET and HEAD. */
  isRead?(url: URL, init: RequestInit): boolean;
  /** Sees every request before it leaves, each redirect included, and throws to refuse it. */
  guard?(url: URL, init: RequestInit): void | Promise<void>;
  /** After a 401, gives a newer bearer token to try once more with: a connected account's `renew`. */
  renewToken?: (() => Promise<string | undefined>) | undefined;
  /** Recognises a rate limit that the service signals in its own way, and gives the seconds to wait. */
  throttled?(url: URL, response: Response): Promise<number | undefined>;
}

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

const RETRY_DELAYS_MS = [150, 600];
const LONGEST_RETRY_AFTER_SECONDS = 2;
const MAX_REDIRECTS = 5;
const SLOWEST_BYTES_PER_MS = 32;
const REDIRECTS = [301, 302, 303, 307, 308];
const NEVER_CONNECTED =
  /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(?:NET|HOST)UNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT|SELF_SIGNED/;
/** The only headers that follow a redirect to another origin, since any other may be a credential. */
const HARMLESS_HEADERS = ["accept", "range", "user-agent"];

/**
 * Makes a `fetch` to give to an API client. Reads are retried. A write is sent once, and fails as
 * `unknown_outcome` when its answer is lost. It throws on 429 and 5xx, and returns every other response.
 * @example
 * new ShopClient({ fetch: upstreamFetch({ service: "The shop", signal }) })
 */
export function upstreamFetch(options: UpstreamOptions): Fetch {
  const { service, isRead = (_, { method = "GET" }) => /^(?:GET|HEAD)$/i.test(method) } = options;
  return async (target, init = {}) => {
    const url = new URL(target);
    const signals = [options.signal, init.signal].filter((signal) => !!signal);
    const read = isRead(url, init);
    for (let attempt = 0; ; attempt++) {
      let delay = read ? RETRY_DELAYS_MS[attempt] : undefined;
      let failure: FerruleError;
      const response = await follow(url, init, signals, options, read).catch((error: unknown) => {
        for (const signal of signals) signal.throwIfAborted();
        if (isFerruleError(error)) throw error;
        return error as Error;
      });
      const wait = response instanceof Error ? undefined : await options.throttled?.(url, response);
      if (response instanceof Error) {
        failure = connectionFailure(service, response, read);
        if (response.name === "TimeoutError") delay = undefined;
      } else if (response.status === 429 || wait !== undefined) {
        const seconds = wait ?? retryAfterSeconds(response.headers);
        failure = rateLimited(service, seconds);
        delay =
          delay && seconds !== undefined && seconds <= LONGEST_RETRY_AFTER_SECONDS
            ? seconds * 1000
            : undefined;
      } else if (response.status >= 500) failure = unanswered(`${service} answered ${response.status}`, read);
      else return response;
      if (delay === undefined) throw failure;
      await new Promise((resume) => setTimeout(resume, delay));
    }
  };
}

export function retryAfterSeconds(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const seconds = /^\d+$/.test(value) ? Number(value) : Math.ceil((Date.parse(value) - Date.now()) / 1000);
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

export function rateLimited(service: string, seconds: number | undefined): FerruleError {
  const wait = seconds === undefined ? "a minute" : `${seconds} s`;
  return new FerruleError(
    "rate_limited",
    `${service} is limiting requests for ${wait}`,
    "Try again after that",
    { retryAfter: seconds },
  );
}

function unanswered(what: string, safeToRepeat: boolean): FerruleError {
  if (safeToRepeat) return new FerruleError("unavailable", what, "Try again shortly");
  return new FerruleError(
    "unknown_outcome",
    `${what}, so the change may have been made`,
    "Check before trying again",
  );
}

function connectionFailure(service: string, error: Error, read: boolean): FerruleError {
  const code = String((error.cause as { code?: string } | undefined)?.code ?? error.message);
  const refusal = proxyRefusal(error);
  if (refusal) {
    const what = `The proxy answered ${refusal} for ${service}`;
    return new FerruleError("unavailable", what, "Check HTTPS_PROXY and NO_PROXY");
  }
  if (NEVER_CONNECTED.test(code)) {
    return new FerruleError(
      "unavailable",
      `${service} cannot be reached (${code})`,
      "Check the network and the host setting",
    );
  }
  return unanswered(
    error.name === "TimeoutError" ? `${service} timed out` : `The connection to ${service} broke (${code})`,
    read,
  );
}

async function follow(
  first: URL,
  firstInit: RequestInit,
  signals: AbortSignal[],
  options: UpstreamOptions,
  read: boolean,
) {
  let url = first;
  let init = firstInit;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    await options.guard?.(url, init);
    let response = await send(url, init, signals, options);
    const headers = response.status === 401 ? new Headers(init.headers) : undefined;
    // Nothing is carried out under a token that is refused, so even a write can be sent again.
    const renewed = headers?.has("authorization") && (await options.renewToken?.());
    if (headers && renewed) {
      headers.set("authorization", `Bearer ${renewed}`);
      init = { ...init, headers };
      response = await send(url, init, signals, options);
    }
    const location = response.headers.get("location");
    if (!REDIRECTS.includes(response.status) || !location || init.redirect === "manual") return response;
    const next = new URL(location, url);
    if (response.status < 307 && !/^(?:GET|HEAD)$/i.test(init.method ?? "GET")) {
      // Only 303 says that the request was carried out. After the others, a GET's 200 would pass for success.
      if (response.status !== 303)
        throw unanswered(`${options.service} answered ${response.status}, moved`, read);
      init = { ...init, method: "GET", body: undefined };
    }
    if (next.origin !== url.origin) {
      if (init.body || (next.protocol !== "https:" && next.protocol !== url.protocol)) {
        const what = `${options.service} redirected to ${next.origin}, which is not followed`;
        throw new FerruleError("denied", what, "Check the host setting");
      }
      init = {
        ...init,
        headers: [...new Headers(init.headers)].filter(([name]) => HARMLESS_HEADERS.includes(name)),
      };
    }
    url = next;
  }
  throw new FerruleError(
    "unavailable",
    `${options.service} redirected more than ${MAX_REDIRECTS} times`,
    "Check the host setting",
  );
}

async function send(
  url: URL,
  init: RequestInit,
  signals: AbortSignal[],
  options: UpstreamOptions,
): Promise<Response> {
  const { service, timeoutMs = 20_000, maxBytes = 32 * 1024 * 1024 } = options;
  const dispatcher = await proxyFor(url);
  for (const signal of signals) signal.throwIfAborted();
  const controller = new AbortController();
  const timedOut = new DOMException("Timed out", "TimeoutError");
  const silence = setTimeout(() => controller.abort(timedOut), timeoutMs).unref();
  const sentBytes = typeof init.body === "string" ? init.body.length : 0;
  const deadline = performance.now() + timeoutMs * 1.5 + sentBytes / SLOWEST_BYTES_PER_MS;
  const abort = () => controller.abort();
  const release = () => {
    clearTimeout(silence);
    for (const signal of signals) signal.removeEventListener("abort", abort);
  };
  for (const signal of signals) {
    // One call may have many requests in flight, and past ten Node warns of a leak.
    setMaxListeners(0, signal);
    signal.addEventListener("abort", abort);
  }
  const tooLarge = () =>
    new FerruleError(
      "too_large",
      `${service} sent more than ${byteSize(maxBytes)}`,
      "Ask for something smaller",
    );

  async function* chunks(response: Response, streamed = false): AsyncGenerator<Uint8Array> {
    let size = 0;
    try {
      if (Number(response.headers.get("content-length")) > maxBytes) throw tooLarge();
      for await (const chunk of response.body as ReadableStream<Uint8Array>) {
        silence.refresh();
        size += chunk.length;
        if (size > maxBytes) throw tooLarge();
        // A body that trickles in is never silent for long, and would hold its place in a queue for ever.
        if (!streamed && performance.now() > deadline + size / SLOWEST_BYTES_PER_MS) throw timedOut;
        yield chunk;
      }
    } catch (error) {
      abort();
      // A streamed body fails in its reader's hands, after the retry loop has returned.
      throw streamed && !isFerruleError(error) ? connectionFailure(service, error as Error, true) : error;
    } finally {
      release();
    }
  }

  const response = await fetch(url, {
    dispatcher,
    ...init,
    redirect: "manual",
    signal: controller.signal,
  }).catch((error) => {
    release();
    throw error;
  });
  if (!response.body) {
    release();
    return response;
  }
  const received: Uint8Array[] = [];
  const streamed = options.stream && response.ok;
  if (!streamed) for await (const chunk of chunks(response)) received.push(chunk);
  const copy = new Response(streamed ? chunks(response, true) : Buffer.concat(received), response);
  return Object.defineProperty(copy, "url", { value: url.href });
}
