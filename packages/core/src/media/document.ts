import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import pLimit from "p-limit";
import { FerruleError } from "../errors/error.ts";
import type { Conversion } from "./converter.ts";

export interface ConvertOptions {
  signal?: AbortSignal | undefined;
  timeoutMs?: number;
}

const IDLE_MS = 30_000;
const oneAtATime = pLimit(1);
let child: ChildProcess | undefined;
let idle: NodeJS.Timeout | undefined;

/** A PDF, Office, OpenDocument, RTF or EPUB file as Markdown. */
export async function convertDocument(
  bytes: Uint8Array,
  name: string,
  options: ConvertOptions = {},
): Promise<string> {
  const conversion = await oneAtATime(() => convertInChild(bytes, options));
  if ("markdown" in conversion) return conversion.markdown;
  const { code, message } = conversion;
  if (code === "encrypted")
    throw new FerruleError("denied", `${name} is encrypted`, "Use a copy without a password");
  if (/OCR|scanned/i.test(message))
    throw new FerruleError("invalid", `${name} has no text layer`, "Run OCR on it first");
  const kind = code === "resourceLimit" ? "too_large" : "invalid";
  throw new FerruleError(
    kind,
    `${name} cannot be converted (${message})`,
    "Open it and save it again, or in parts",
  );
}

async function convertInChild(
  bytes: Uint8Array,
  { signal, timeoutMs = 60_000 }: ConvertOptions,
): Promise<Conversion> {
  signal?.throwIfAborted();
  clearTimeout(idle);
  if (!child?.connected) {
    const entry = createRequire(import.meta.url).resolve("#converter");
    // An empty environment, so that a parser of strangers' files never holds a token.
    child = fork(entry, {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      execArgv: [],
      env: {},
    });
    child.on("error", () => {}).unref();
    child.channel?.unref();
  }
  const converter = child;
  const stop = () => {
    converter.kill("SIGKILL");
    if (child === converter) child = undefined;
  };
  let failure: Conversion = { code: "crashed", message: "the converter crashed" };
  const deadline = setTimeout(() => {
    failure = { code: "resourceLimit", message: `it took over ${timeoutMs / 1000} s` };
    stop();
  }, timeoutMs);
  const settled = new AbortController();
  signal?.addEventListener("abort", stop, { signal: settled.signal });
  try {
    converter.send(bytes);
    const conversion = await Promise.race([
      once(converter, "message", settled).then(([message]) => message as Conversion),
      once(converter, "exit", settled).then(() => failure),
    ]).catch(() => failure);
    signal?.throwIfAborted();
    return conversion;
  } finally {
    settled.abort();
    clearTimeout(deadline);
    idle = setTimeout(stop, IDLE_MS).unref();
  }
}
