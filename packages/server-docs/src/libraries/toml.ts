import { join } from "node:path";
import { exactName, FerruleError, type z } from "@ferrule/core";
import { parse } from "smol-toml";
import type { LibraryFiles } from "./files.ts";

const FILES_KEPT = 64;
/** A large lockfile takes longer to parse than a look-up may. */
const parsed = new Map<string, { text: string; value: unknown }>();

/** Reads a manifest or lockfile. Gives nothing if there is no such file. The schema is built only when needed. */
export function readToml<T>(
  files: LibraryFiles,
  root: string,
  file: string,
  schema: () => z.ZodType<T>,
): T | undefined {
  const text = files.readIfPresent(root, file);
  if (text === undefined) return undefined;
  const path = join(root, file);
  if (parsed.get(path)?.text !== text) {
    if (parsed.size >= FILES_KEPT) parsed.clear();
    try {
      parsed.set(path, { text, value: schema().parse(parse(text)) });
    } catch (cause) {
      throw new FerruleError("invalid", `${exactName(path)} is not valid`, "Fix that file", { cause });
    }
  }
  return parsed.get(path)?.value as T;
}
