import { exactName, FerruleError, type z } from "@ferrule/core";
import { parse } from "smol-toml";
import type { LibraryFiles } from "./files.ts";

/** Reads a manifest or lockfile. Gives nothing if there is no such file. */
export function readToml<T>(
  files: LibraryFiles,
  root: string,
  file: string,
  schema: z.ZodType<T>,
): T | undefined {
  const text = files.readIfPresent(root, file);
  try {
    return text === undefined ? undefined : schema.parse(parse(text));
  } catch (cause) {
    throw new FerruleError(
      "invalid",
      `${exactName(file)} in ${exactName(root)} is not valid`,
      "Fix that file",
      { cause },
    );
  }
}
