import { isFerruleError } from "@ferrule/core";
import { withDeadline } from "@ferrule/core/internal";
import { isText } from "@ferrule/core/internal/media";

export const MAX_MERGE_BYTES = 4 * 1024 * 1024;
const MAX_MERGE_MS = 5000;

/** Applies to `current` the change that leads from `base` to `wanted`. Gives nothing if both changed the same lines. */
export async function merge(current: Buffer, base: Buffer, wanted: Buffer): Promise<Buffer | undefined> {
  if (![current, base, wanted].every((bytes) => isText(bytes))) return undefined;
  const { diff3Merge } = await import("node-diff3");
  let regions: ReturnType<typeof diff3Merge<string>>;
  try {
    regions = withDeadline("The merge", MAX_MERGE_MS, () =>
      diff3Merge(linesOf(current), linesOf(base), linesOf(wanted)),
    );
  } catch (error) {
    if (isFerruleError(error, "too_large")) return undefined;
    throw error;
  }
  const merged = regions.map(({ ok, conflict }) => ok ?? mergeNeighbours(conflict.a, conflict.o, conflict.b));
  return merged.includes(undefined) ? undefined : Buffer.from(merged.flat().join(""), "latin1");
}

/** Each character stands for one byte, so any encoding and any line ends survive. */
function linesOf(bytes: Buffer): string[] {
  return bytes.toString("latin1").match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

/** diff3 also reports changes to lines that only touch. */
function mergeNeighbours(current: string[], base: string[], wanted: string[]): string[] | undefined {
  if (current.length === base.length && wanted.length === base.length) {
    const lines = current.map((line, index) =>
      line === base[index] ? wanted[index] : [base[index], line].includes(wanted[index]) ? line : undefined,
    );
    return lines.every((line) => line !== undefined) ? lines : undefined;
  }
  const isBase = (lines: string[]) => base.length > 0 && lines.join("") === base.join("");
  const lastLineEnds = /[\r\n]$/.test(wanted.at(-1) ?? "\n");
  if (isBase(current.slice(0, base.length)) && lastLineEnds)
    return [...wanted, ...current.slice(base.length)];
  if (isBase(current.slice(-base.length))) return [...current.slice(0, -base.length), ...wanted];
  return undefined;
}
