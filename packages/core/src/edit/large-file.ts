import { isUtf8 } from "node:buffer";
import { MAX_CREDENTIAL_LENGTH } from "../errors/credentials.ts";
import { isText } from "../media/sniff.ts";

const LARGE_BYTES = 4 * 1024 * 1024;
const LINES_TRIED = 5;

/** Whether a file is better edited in parts: as text, each version of it would take up to twice its size. */
export function isLargeUtf8(bytes: Uint8Array): boolean {
  return bytes.length > LARGE_BYTES && isUtf8(bytes) && isText(bytes);
}

/** Gives whole lines of a UTF-8 file that hold every match of `old`, and any credential that touches one. */
export function rangeAround(bytes: Buffer, old: string): [start: number, end: number] {
  const margin = 2 * (Buffer.byteLength(old) + MAX_CREDENTIAL_LENGTH);
  // A match holds each line of `old`, whatever the file's line ends.
  const lines = old.split(/[\r\n]/).sort((a, b) => b.length - a.length);
  let [start, end] = [0, bytes.length];
  for (const line of lines.slice(0, LINES_TRIED)) {
    start = Math.max(start, bytes.indexOf(line) - margin);
    end = Math.min(end, bytes.lastIndexOf(line) + margin);
  }
  start = start > 0 ? bytes.lastIndexOf("\n", start) + 1 : 0;
  return [start, bytes.indexOf("\n", Math.max(start, end)) + 1 || bytes.length];
}
