import { FerruleError } from "./error.ts";

/** Loaders of compiled code (add-ons, WebAssembly and programs), by the name that people know each by. */
export type NativeParts = Readonly<Record<string, () => unknown>>;

/** The error for compiled code that is missing, damaged or built for another machine. */
function cannotLoad(part: string, cause: unknown): FerruleError {
  const [reason] = String((cause as Error)?.message ?? cause)
    .trim()
    .split("\n", 1);
  const fix = "Install Ferrule again on this machine, with its optional dependencies";
  return new FerruleError("unavailable", `${part} cannot be loaded (${reason})`, fix, { cause });
}

/**
 * Loads compiled code, so that a failure is never taken for a fault of the file or query at hand.
 * @example
 * const { parse } = await loadNative("libpg-query", () => import("libpg-query"));
 */
export async function loadNative<T>(part: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    throw cannotLoad(part, cause);
  }
}

export function loadNativeSync<T>(part: string, load: () => T): T {
  try {
    return load();
  } catch (cause) {
    throw cannotLoad(part, cause);
  }
}
