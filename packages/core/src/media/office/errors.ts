import { FerruleError, isFerruleError } from "../../errors/error.ts";
import { clip } from "../../text/format.ts";
import { LimitError } from "../markup/table.ts";

export function encrypted(name: string): FerruleError {
  return new FerruleError("denied", `${name} is encrypted`, "Use a copy without a password");
}

export function damaged(name: string, cause: string): FerruleError {
  return new FerruleError(
    "invalid",
    `${name} is damaged (${clip(cause, 160)})`,
    "Get a new copy, or open it and save it again",
  );
}

export function tooLarge(name: string, cause: string): FerruleError {
  return new FerruleError("too_large", `${name} is too large: ${cause}`, "Save it in smaller parts");
}

/** Names the file in an error from unpacking or parsing it. */
export function readError(name: string, error: unknown, part?: string): FerruleError {
  if (isFerruleError(error)) return error;
  const { message } = error as Error;
  if (error instanceof LimitError) return tooLarge(name, message);
  return damaged(name, part ? `${part}: ${message}` : message);
}

/** Office wraps an encrypted zip in the container of its older formats, as a stream with this name. */
export function isEncryptedPackage(bytes: Buffer): boolean {
  // Searched as bytes: Node 20 never ends a search for UTF-16 text in a buffer that starts at an odd address.
  const streamName = Buffer.from("EncryptedPackage\0", "utf16le");
  return bytes.toString("hex", 0, 4) === "d0cf11e0" && bytes.includes(streamName);
}
