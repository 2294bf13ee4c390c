import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";

export interface AuditRecord {
  caller: string;
  name?: string | undefined;
  client?: string | undefined;
  /** A tool's name, `resource:<name>` or `prompt:<name>`. */
  tool: string;
  target?: string | undefined;
  /** `ok`, `asked`, `cancelled` or an error kind. */
  outcome: string;
  ms: number;
}

const FORMAT_VERSION = 1;
const ROTATE_AT_BYTES = 10 * 1024 * 1024;
const ROTATED_FILES_KEPT = 5;

/** Appends JSON lines to `audit.jsonl`. The file is opened for each line, so several processes can share it. */
export function auditLog(folder: string, warn: (message: string) => void, rotateAt = ROTATE_AT_BYTES) {
  const path = join(folder, "audit.jsonl");
  let warned = false;

  function open(): number {
    try {
      return openSync(path, "a", 0o600);
    } catch {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      return openSync(path, "a", 0o600);
    }
  }

  function rotate(time: string): void {
    // A name of its own, so that two processes rotating at once overwrite nothing.
    renameSync(path, join(folder, `audit-${time.replaceAll(":", "")}-${process.pid}.jsonl`));
    const rotated = readdirSync(folder).filter((name) => /^audit-.*\.jsonl$/.test(name));
    for (const name of rotated.sort().slice(0, -ROTATED_FILES_KEPT))
      rmSync(join(folder, name), { force: true });
  }

  return (record: AuditRecord): void => {
    try {
      const time = new Date().toISOString();
      const file = open();
      let size: number;
      try {
        writeSync(file, `${JSON.stringify({ v: FORMAT_VERSION, time, ...record })}\n`);
        size = fstatSync(file).size;
      } finally {
        closeSync(file);
      }
      if (size >= rotateAt) rotate(time);
    } catch (error) {
      // The call has already happened, so failing it now would only hide its result.
      if (!warned) warn(`The audit log cannot be written: ${(error as Error).message}`);
      warned = true;
    }
  };
}
