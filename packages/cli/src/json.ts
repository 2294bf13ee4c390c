import { readFileSync, statSync } from "node:fs";
import { FerruleError } from "@ferrule/core";
import { decodeText } from "@ferrule/core/internal/media";
// The package's main entry is UMD, which cannot be bundled.
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser/lib/esm/main.js";

export type JsonObject = Record<string, unknown>;

const MAX_BYTES = 64 * 1024 * 1024;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A settings file's text, or nothing if there is no such file. */
export function readText(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MAX_BYTES)
    throw new FerruleError("invalid", `${path} is not a regular file of at most 64 MB`, "Check the path");
  const { text, lossy } = decodeText(readFileSync(path));
  if (lossy) throw new FerruleError("invalid", `${path} is not valid UTF-8`, "Save it as UTF-8");
  return text;
}

/** Takes comments and trailing commas, as editors do. An error never quotes the text, which may hold secrets. */
export function parseJson(text: string, path: string): JsonObject {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  } catch {
    // The parser reports syntax in `errors`, and throws only when it runs out of stack.
    throw new FerruleError("invalid", `${path} is nested too deeply`, "Correct it");
  }
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split(/\r\n?|\n/).length;
    const problem = printParseErrorCode(error.error).replace(/\B[A-Z]/g, " $&");
    throw new FerruleError(
      "invalid",
      `${path} is not valid JSON (line ${line}: ${problem.toLowerCase()})`,
      "Correct it",
    );
  }
  if (!isObject(value)) throw new FerruleError("invalid", `${path} holds no JSON object`, "Correct it");
  return value;
}
