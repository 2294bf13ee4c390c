import type { IncomingMessage, ServerResponse } from "node:http";
import { FerruleError } from "../../errors/error.ts";
import { countRequest } from "../store/rates.ts";
import type { Store } from "../store/store.ts";
import { SHARED_CALLER } from "./auth.ts";
import { refuse } from "./error.ts";

const MAX_BODY_BYTES = 8 * 1024 * 1024;
const MAX_NESTING = 64;
const CALLER_RATE = 6000;
/** The shared token stands for a whole team. */
const SHARED_RATE = 300_000;

/** Counts a caller's request against the minute's limit. With no `limit`, the defaults above hold. */
export async function admit(store: Store, deployment: string, caller: string, limit: number): Promise<void> {
  const allowed = limit || (caller === SHARED_CALLER ? SHARED_RATE : CALLER_RATE);
  await countRequest(store, deployment, caller, allowed).catch((error: FerruleError) => {
    throw refuse(error.kind === "rate_limited" ? 429 : 503, error, {
      "retry-after": String(error.retryAfter ?? 1),
    });
  });
}

/** The requests that are being worked on, up to a limit. */
export class Slots {
  readonly held = new Set<ServerResponse>();
  readonly #limit: number;
  readonly #noun: string;

  constructor(limit: number, noun: string) {
    this.#limit = limit;
    this.#noun = noun;
  }

  take(response: ServerResponse): void {
    if (this.held.size >= this.#limit) {
      const what = `The server has ${this.#limit} ${this.#noun} open`;
      throw refuse(503, new FerruleError("unavailable", what, "Try again shortly"), { "retry-after": "1" });
    }
    this.held.add(response);
  }
}

/** One JSON-RPC message. Anything unparsable comes back as `undefined`, and the SDK then reports the error. */
export async function readMessage(request: IncomingMessage): Promise<Record<string, unknown> | undefined> {
  const tooLarge = (what: string) =>
    refuse(413, new FerruleError("too_large", what, "Send less in one call"));
  const overSize = () => tooLarge(`The request is over ${MAX_BODY_BYTES / 1024 / 1024} MB`);
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) throw overSize();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw overSize();
    chunks.push(chunk);
  }
  const body = Buffer.concat(chunks);
  if (nesting(body) > MAX_NESTING) throw tooLarge(`The request is nested over ${MAX_NESTING} levels deep`);
  let message: unknown;
  try {
    message = JSON.parse(body.toString());
  } catch {
    return undefined;
  }
  if (message && typeof message === "object" && !Array.isArray(message))
    return message as Record<string, unknown>;
  // A batch would count as one request against every limit, and the protocol dropped batches in 2025.
  throw refuse(
    400,
    new FerruleError("invalid", "The body is not one JSON-RPC message", "Send one message a request"),
  );
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** Measured on the bytes, so that a hostile body is refused before anything is built from it. */
function nesting(json: Buffer): number {
  let depth = 0;
  let deepest = 0;
  let inString = false;
  for (let index = 0; index < json.length && deepest <= MAX_NESTING; index++) {
    const byte = json[index];
    if (byte === QUOTE) inString = !inString;
    else if (inString) index += byte === BACKSLASH ? 1 : 0;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) deepest = Math.max(deepest, ++depth);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
  }
  return deepest;
}
