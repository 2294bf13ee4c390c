import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { FerruleError } from "@ferrule/core";
import pLimit from "p-limit";
import type { FileInfo } from "./provider.ts";
import type { Problem } from "./store.ts";

/** One document to index. An empty stamp removes it. */
export interface Task extends Pick<FileInfo, "stamp" | "file" | "format" | "api" | "problem"> {
  path: string;
}

export interface Job {
  index: string;
  root: string;
  privatePaths: readonly string[];
  tasks: readonly Task[];
}

export interface Outcome {
  /** The index could not be written. */
  failure?: string;
  /** What ended the process. */
  death?: string;
}

const TIMEOUT_MS = 120_000;
const IDLE_MS = 15_000;

/** Runs jobs one at a time in a child process, which is started when needed and ends when idle. */
export class Indexer {
  readonly #oneAtATime = pLimit(1);

  #child: ChildProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #closed = false;

  async run(job: Job): Promise<void> {
    let { failure, death } = await this.#send(job);
    if (death) {
      // Alone, each file shows whether it was the cause.
      for (const task of job.tasks) {
        ({ failure, death } = await this.#send({ ...job, tasks: [task] }));
        const problem: Problem = [
          "invalid",
          `${task.path} cannot be read (${death})`,
          "Save it again, or in parts",
        ];
        if (death) ({ failure, death } = await this.#send({ ...job, tasks: [{ ...task, problem }] }));
        if (failure || death) break;
      }
    }
    if (failure || death) throw new Error(failure ?? death);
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
        const hung = () => settle({ death: `it took over ${TIMEOUT_MS / 1000} s` });
        const deadline = setTimeout(hung, TIMEOUT_MS);
        child.on("message", settle).on("exit", crashed).on("error", crashed).send(job);
      });
    });
  }

  #start(): ChildProcess {
    const child = fork(createRequire(import.meta.url).resolve("#indexer"), {
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // Nearly all that it allocates is soon garbage, which a heap left to grow freely would keep.
      execArgv: ["--max-old-space-size=1024", "--max-semi-space-size=4", "--heap-growing-percent=50"],
      // A parser of strangers' files never holds a token.
      env: {},
    });
    child.on("error", () => {}).unref();
    child.channel?.unref();
    this.#child = child;
    return child;
  }
}
