// Runs the converter's jobs in its process, one at a time.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import pLimit from "p-limit";
import { FerruleError } from "../errors/error.ts";
import type { JobArguments, JobName, JobRequest, JobResponse, JobResult } from "./converter.ts";

export interface JobInput {
  bytes: Uint8Array;
  name: string;
  /** Identifies the bytes, so that they are sent once for several jobs. */
  hash: string;
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
}

const IDLE_MS = 30_000;
const TIMEOUT_MS = 60_000;
const MAX_HEAP_MB = 1536;
const oneAtATime = pLimit(1);
let running: { child: ChildProcess; holds?: string } | undefined;
let idle: NodeJS.Timeout | undefined;

export function converterPath(): string {
  return createRequire(import.meta.url).resolve("#converter");
}

export function runJob<Name extends JobName>(
  input: JobInput,
  job: Name,
  ...args: JobArguments<Name>
): Promise<JobResult<Name>> {
  return oneAtATime(async () => {
    // A crash may be the fault of an earlier file, or of the machine, so a new process gets one more try.
    const response = (await ask(input, job, args)) ?? (await ask(input, job, args));
    if (!response) {
      const fix = "The file may be damaged or need too much memory: try again, or save it in parts";
      throw new FerruleError("unavailable", `The converter crashed on ${input.name}`, fix);
    }
    if ("error" in response) throw new FerruleError(...response.error);
    return response.result as JobResult<Name>;
  });
}

function start(): ChildProcess {
  // An empty environment, so that a parser of strangers' files never holds a token.
  const child = fork(converterPath(), {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    execArgv: [`--max-old-space-size=${MAX_HEAP_MB}`],
    env: {},
  });
  child.on("error", () => {}).unref();
  child.channel?.unref();
  return child;
}

/** Gives nothing if the process ended without an answer. */
async function ask(input: JobInput, job: JobName, args: unknown[]): Promise<JobResponse | undefined> {
  const { bytes, name, hash, signal, timeoutMs = TIMEOUT_MS } = input;
  signal?.throwIfAborted();
  clearTimeout(idle);
  if (!running?.child.connected) running = { child: start() };
  const { child, holds } = running;
  running.holds = hash;
  const stop = () => {
    child.kill("SIGKILL");
    if (running?.child === child) running = undefined;
  };
  let failure: JobResponse | undefined;
  const deadline = setTimeout(() => {
    failure = {
      error: ["too_large", `${name} took over ${timeoutMs / 1000} s to convert`, "Save it in parts"],
    };
    stop();
  }, timeoutMs);
  const settled = new AbortController();
  signal?.addEventListener("abort", stop, { signal: settled.signal });
  try {
    child.send({ job, name, args, bytes: holds === hash ? undefined : bytes } satisfies JobRequest);
    const response = await Promise.race([
      once(child, "message", settled).then(([message]) => message as JobResponse),
      once(child, "exit", settled).then(() => failure),
    ]).catch(() => failure);
    if (!response) stop();
    signal?.throwIfAborted();
    return response;
  } finally {
    settled.abort();
    clearTimeout(deadline);
    idle = setTimeout(stop, IDLE_MS).unref();
  }
}
