import { once } from "node:events";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { FerruleError } from "@ferrule/core";
import pLimit from "p-limit";
import type { Tables } from "../sqlite/tables.ts";
import { QUERY_SECONDS } from "../table.ts";

const QUERY = ["query", QUERY_SECONDS, "Narrow it"] as const;
const LOADING = ["loading", 120, "Use a smaller file"] as const;

/** Calls the worker, and replaces it when a call is cancelled or passes a limit. */
export class Thread {
  /** Hold a turn from loading to querying, so that no other call replaces a table in between. */
  readonly inTurn = pLimit(1);
  #worker: Worker | undefined;

  async call<Method extends keyof Tables>(
    signal: AbortSignal,
    ...message: [Method, ...Parameters<Tables[Method]>]
  ): Promise<Awaited<ReturnType<Tables[Method]>>> {
    signal.throwIfAborted();
    const entry = createRequire(import.meta.url).resolve("#db-worker");
    const resourceLimits = { maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 96 };
    this.#worker ??= new Worker(entry, { execArgv: [], resourceLimits }).on("error", () => {});
    const [task, seconds, fix] = message[0] === "select" ? QUERY : LOADING;
    const deadline = AbortSignal.timeout(seconds * 1000);
    this.#worker.postMessage(message);
    const answer = once(this.#worker, "message", { signal: AbortSignal.any([signal, deadline]) });
    const [{ value, error }] = await answer.catch(async (cause: NodeJS.ErrnoException) => {
      await this.stop();
      if (deadline.aborted)
        throw new FerruleError("too_large", `The ${task} was stopped at ${seconds} s`, fix);
      if (cause.code !== "ERR_WORKER_OUT_OF_MEMORY") throw cause;
      throw new FerruleError("too_large", "The file needs over 2 GB of memory to load", "Split it");
    });
    // WebAssembly never gives memory back.
    if (error?.[0] === "too_large") await this.stop();
    if (error) throw new FerruleError(...(error as ConstructorParameters<typeof FerruleError>));
    return value;
  }

  async stop(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}
