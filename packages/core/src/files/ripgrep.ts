import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { FerruleError } from "../errors/error.ts";
import { errorCode, missing } from "./errors.ts";

export interface RunOptions {
  cwd?: string;
  /** Its standard input. */
  input?: AsyncIterable<Uint8Array> | Iterable<Uint8Array> | undefined;
  signal?: AbortSignal | undefined;
  /** Gets each path that ripgrep could not read, relative to `cwd`. */
  onUnreadable?: ((path: string) => void) | undefined;
}

export interface TreeOptions extends Omit<RunOptions, "cwd"> {
  /** Includes what `.gitignore` leaves out. */
  all?: boolean | undefined;
  /** What ends each record of the output. By default, a zero byte. */
  separator?: string | RegExp;
}

const TIMEOUT_MS = 60_000;
const UNREADABLE = /^rg: (?:\.[\\/])?(.*?): (?:IO error for operation on .*: )?[^:]*\(os error \d+\)\n$/s;

function cannotStart(reason: string, cause?: unknown): FerruleError {
  const fix = "Install Ferrule again with its optional dependencies, on a disk that lets programs run";
  return new FerruleError("unavailable", `ripgrep cannot run (${reason}), so nothing was searched`, fix, {
    cause,
  });
}

/** Runs ripgrep, without the user's config, and yields its output. It is stopped when the caller stops reading. */
export async function* runRipgrep(
  args: readonly string[],
  { cwd, input, signal, onUnreadable }: RunOptions,
): AsyncGenerator<Buffer> {
  const { rgPath } = await import("@vscode/ripgrep").catch((error) => {
    throw cannotStart("it is not installed", error);
  });
  const { spawn } = process.getBuiltinModule("node:child_process");
  const { createInterface } = process.getBuiltinModule("node:readline");
  const { pipeline } = process.getBuiltinModule("node:stream/promises");
  signal?.throwIfAborted();
  const child = spawn(rgPath, ["--no-config", "--no-ignore-messages", ...args], {
    cwd,
    signal,
    stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
  });
  let failure: unknown;
  const stop = (reason: unknown) => {
    failure ??= reason;
    child.kill();
  };
  const closed = once(child, "close").catch((error) => {
    if (signal?.aborted) return stop(error);
    stop(
      cwd && !existsSync(cwd)
        ? missing("The folder to search")
        : cannotStart(errorCode(error) ?? "no reason given", error),
    );
  });
  const deadline = setTimeout(() => {
    stop(
      new FerruleError("too_large", `The search took over ${TIMEOUT_MS / 1000} s`, "Name a smaller folder"),
    );
  }, TIMEOUT_MS);
  async function* watched(source: NonNullable<RunOptions["input"]>) {
    try {
      yield* source;
    } catch (error) {
      stop(error);
    }
  }
  // A broken pipe only means that ripgrep ended first, and its status says why.
  const fed = input && child.stdin && pipeline(watched(input), child.stdin).catch(() => {});
  let complaint = "";
  if (child.stderr) {
    createInterface({ input: child.stderr }).on("line", (line) => {
      // A name may hold a line break, so a message may take several lines.
      complaint = `${complaint}${line}\n`.slice(-20_000);
      const path = UNREADABLE.exec(complaint)?.[1];
      if (path === undefined) return;
      complaint = "";
      onUnreadable?.(path.replaceAll(sep, "/"));
    });
  }
  try {
    yield* child.stdout ?? [];
    await closed;
    const isSilent = !complaint || /^rg: No files were searched/.test(complaint);
    if (child.exitCode === 2 && !isSilent) {
      const reason = /^error: (.*)/m.exec(complaint)?.[1] ?? complaint.replace(/^rg: /, "").split("\n", 1)[0];
      throw new FerruleError(
        "invalid",
        `The pattern is not usable: ${reason}`,
        "Fix the pattern, or set literal",
      );
    }
    if (failure) throw failure;
    if (child.signalCode) throw new FerruleError("unavailable", "ripgrep was stopped", "Try again");
    if ((child.exitCode ?? 0) > 2) throw cannotStart(`exit status ${child.exitCode}`);
  } finally {
    clearTimeout(deadline);
    child.kill();
    await fed;
  }
}

/** Runs ripgrep on a folder's tree, and yields the records of its output in batches. No path in them is checked. */
export async function* ripgrep(folder: string, args: readonly string[], options: TreeOptions = {}) {
  const { all, separator = "\0" } = options;
  // Inside a repository, `--no-require-git` would also apply the ignore files above it.
  const ignoring = all ? ["--no-ignore"] : isInRepository(folder) ? [] : ["--no-require-git"];
  // A project that ignores its own `dist` does not mean that of a package which someone asks to look into.
  if (/[\\/](?:node_modules|site-packages)(?:[\\/]|$)/.test(folder)) ignoring.push("--no-ignore-parent");
  const decoder = new StringDecoder();
  let partial = "";
  const flags = ["--hidden", "--null", "--path-separator=/", "--glob=!.git", ...ignoring, ...args];
  for await (const bytes of runRipgrep(flags, { ...options, cwd: folder })) {
    const records = (partial + decoder.write(bytes)).split(separator);
    partial = records.pop() as string;
    yield records;
  }
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}
