import { spawn } from "node:child_process";
import { once } from "node:events";
import { sep } from "node:path";
import { FerruleError } from "../reply/error.ts";

export interface WalkOptions {
  /** Includes what `.gitignore` leaves out. */
  all?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/**
 * Runs ripgrep in a folder and yields its NUL-separated output in batches. It only nominates: filter the paths
 * with `Whitelist.permits`, and take whatever is shown through `Whitelist.open`.
 */
export async function* ripgrep(folder: string, args: readonly string[], { all, signal }: WalkOptions = {}) {
  const { rgPath } = await import("@vscode/ripgrep");
  const fixed = ["--no-config", "--no-require-git", "--hidden", "--no-messages", "--null", "--glob=!.git"];
  const child = spawn(rgPath, [...fixed, ...(all ? ["--no-ignore"] : []), ...args], {
    cwd: folder,
    signal,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const closed = once(child, "close");
  closed.catch(() => {});
  let complaint = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    complaint = (complaint + text).slice(0, 1000);
  });
  try {
    let partial = "";
    for await (const text of child.stdout.setEncoding("utf8")) {
      const records = (partial + text).split("\0");
      partial = records.pop() as string;
      yield records;
    }
    const [status] = await closed;
    if (status === 2 && /^rg: /.test(complaint) && !/^rg: No files were searched/.test(complaint)) {
      throw new FerruleError("invalid", complaint.slice(4), "Check the pattern");
    }
  } finally {
    child.kill();
  }
}

/** The files below a folder, sorted, as relative paths with `/` separators. Links are not followed. */
export async function walk(folder: string, options: WalkOptions = {}): Promise<string[]> {
  const files: string[] = [];
  for await (const batch of ripgrep(folder, ["--files"], options)) {
    for (const path of batch) files.push(sep === "/" ? path : path.replaceAll(sep, "/"));
  }
  return files.sort();
}
