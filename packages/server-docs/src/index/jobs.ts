import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { FerruleError } from "@ferrule/core";
import type { Masker } from "@ferrule/core/files";
import { hasOcr } from "@ferrule/core/internal/media";
import pLimit from "p-limit";
import { extensionOf } from "../formats/names.ts";
import type { FileInfo } from "./provider.ts";
import type { Problem } from "./store.ts";

/** One document to index. An empty stamp removes it. */
export interface Task extends Pick<FileInfo, "stamp" | "file" | "format" | "api" | "problem"> {
  path: string;
  /** Reads it although the index has this stamp, since the last failure may not have been the file's fault. */
  isRetry?: boolean;
}

export type Masking = ReturnType<Masker["toData"]>;

export interface Job {
  index: string;
  root: string;
  privatePaths: readonly string[];
  masking: Masking;
  tasks: readonly Task[];
}

export interface Outcome {
  /** The index could not be written. */
  failure?: string;
  /** What ended the process. */
  death?: string;
  timedOut?: boolean;
}

const TIMEOUT_MS = 120_000;
// OCR takes seconds a page. The converter still limits each page.
const OCR_TIMEOUT_MS = 3600_000;
const IDLE_MS = 15_000;

/** Runs jobs one at a time in a child process, which is started when needed and ends when idle. */
export class Indexer {
  readonly #oneAtATime = pLimit(1);

  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #closed = false;

  async run(job: Job): Promise<void> {
    let outcome = await this.#send(job);
    // Each file is tried alone, to find the one that caused it.
    for (const task of outcome.death ? job.tasks : []) {
      outcome = await this.#send({ ...job, tasks: [task] });
      if (outcome.death) {
        const what = `${task.path} cannot be read (${outcome.death})`;
        const problem: Problem = outcome.timedOut
          ? ["too_large", what, "Save it in parts"]
          : ["unavailable", what, "Try again, or save it in parts"];
        outcome = await this.#send({ ...job, tasks: [{ ...task, problem }] });
      }
      if (outcome.failure || outcome.death) break;
    }
    if (outcome.failure || outcome.death) throw new Error(outcome.failure ?? outcome.death);
  }

  close(): void {
    this.#closed = true;
    this.#stop();
  }

  #stop(): void {
    this.#child?.kill("SIGKILL");
    this.#child = undefined;
  }

  #send(job: Job): Promise<Outcome> {
    return this.#oneAtATime(() => {
      if (this.#closed) throw new FerruleError("unavailable", "The server is stopping", "Start it again");
      clearTimeout(this.#idle);
      const child = this.#child?.connected ? this.#child : this.#start();
      return new Promise<Outcome>((resolve) => {
        const settle = (outcome: Outcome) => {
          clearTimeout(deadline);
          child.off("message", settle).off("exit", crashed).off("error", crashed);
          if (outcome.death) this.#stop();
          this.#idle = setTimeout(() => this.#stop(), IDLE_MS).unref();
          resolve(outcome);
        };
        const crashed = () => settle({ death: "the reader crashed" });
        const mayUseOcr = job.tasks.some(({ path }) => extensionOf(path) === "pdf") && hasOcr();
        const timeoutMs = mayUseOcr ? OCR_TIMEOUT_MS : TIMEOUT_MS;
        const hung = () => settle({ death: `it took over ${timeoutMs / 1000} s`, timedOut: true });
        const deadline = setTimeout(hung, timeoutMs);
        child.on("message", settle).on("exit", crashed).on("error", crashed).send(job);
      });
    });
  }

  #start(): ChildProcess {
    const child = fork(createRequire(import.meta.url).resolve("#indexer"), {
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Nearly all that it allocates is soon garbage, which a heap left to grow freely would keep.
      execArgv: ["--max-old-space-size=1024", "--max-semi-space-size=4", "--heap-growing-percent=50"],
      // A parser of strangers' files gets no token from the environment.
      env: {},
    });
    child.on("error", () => {}).unref();
    child.channel?.unref();
    this.#child = child;
    return child;
  }
}
