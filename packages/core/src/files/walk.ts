import { once } from "node:events";
import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { FerruleError } from "../errors/error.ts";
import { fileError } from "./errors.ts";

export interface WalkOptions {
  /** Includes what `.gitignore` leaves out. */
  all?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface RunOptions {
  cwd?: string;
  /** What ripgrep searches, in place of a folder. */
  input?: AsyncIterable<Uint8Array>;
  signal?: AbortSignal | undefined;
}

const TIMEOUT_MS = 60_000;

/** Runs ripgrep, without the user's config, and yields its output. It is stopped when the caller stops reading. */
export async function* runRipgrep(
  args: readonly string[],
  { cwd, input, signal }: RunOptions,
): AsyncGenerator<Buffer> {
  const { rgPath } = await import("@vscode/ripgrep");
  const { spawn } = process.getBuiltinModule("node:child_process");
  const { pipeline } = process.getBuiltinModule("node:stream/promises");
  signal?.throwIfAborted();
  const child = spawn(rgPath, ["--no-config", "--no-messages", "--no-ignore-messages", ...args], {
    cwd,
    signal,
    stdio: [input ? "pipe" : "ignore", "pipe", "pipe"],
  });
  let failure: unknown;
  const stop = (reason: unknown) => {
    failure ??= reason;
    child.kill();
  };
  const closed = once(child, "close").catch((error) =>
    stop(fileError(error, "ripgrep, or the folder to search,")),
  );
  const deadline = setTimeout(() => {
    stop(
      new FerruleError("too_large", `The search took over ${TIMEOUT_MS / 1000} s`, "Name a smaller folder"),
    );
  }, TIMEOUT_MS);
  async function* watched(source: AsyncIterable<Uint8Array>) {
    try {
      yield* source;
    } catch (error) {
      stop(error);
    }
  }
  // A broken pipe only means that ripgrep ended first, and its status says why.
  const fed = input && child.stdin && pipeline(watched(input), child.stdin).catch(() => {});
  let complaint = "";
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(-2000);
  });
  try {
    yield* child.stdout ?? [];
    await closed;
    if (child.exitCode === 2 && complaint && !/^rg: No files were searched/.test(complaint)) {
      const reason = /^error: (.*)/m.exec(complaint)?.[1] ?? complaint.replace(/^rg: /, "").split("\n", 1)[0];
      throw new FerruleError("invalid", `The pattern is not usable: ${reason}`, "Mend it, or set literal");
    }
    if (failure) throw failure;
    if (child.signalCode) throw new FerruleError("unavailable", "ripgrep was stopped", "Try again");
  } finally {
    clearTimeout(deadline);
    child.kill();
    await fed;
  }
}

/**
 * Runs ripgrep in a folder and yields its NUL-separated output in batches. It only nominates: filter the paths
 * with `Whitelist.permits`, and take whatever is shown through `Whitelist.open` or `Whitelist.entries`.
 */
export async function* ripgrep(folder: string, args: readonly string[], { all, signal }: WalkOptions = {}) {
  // Inside a repository, `--no-require-git` would also apply the ignore files above it.
  const ignoring = all ? ["--no-ignore"] : isInRepository(folder) ? [] : ["--no-require-git"];
  // A project that ignores its own `dist` does not mean that of a package which someone asks to look into.
  if (/[\\/](?:node_modules|site-packages)(?:[\\/]|$)/.test(folder)) ignoring.push("--no-ignore-parent");
  const decoder = new StringDecoder();
  let partial = "";
  const flags = ["--hidden", "--null", "--glob=!.git", ...ignoring, ...args];
  for await (const bytes of runRipgrep(flags, { cwd: folder, signal })) {
    const records = (partial + decoder.write(bytes)).split("\0");
    partial = records.pop() as string;
    yield records;
  }
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** The files below a folder, sorted, as relative paths with `/` separators. Links are not followed. */
export async function walk(folder: string, options: WalkOptions = {}): Promise<string[]> {
  const files: string[] = [];
  for await (const batch of ripgrep(folder, ["--files"], options)) {
    for (const path of batch) files.push(sep === "/" ? path : path.replaceAll(sep, "/"));
  }
  return files.sort();
}
