import { FerruleError, isFerruleError } from "@ferrule/core";

/** For a part that a reply can do without: its value, or why it could not be read. */
export async function optional<T>(part: Promise<T>): Promise<T | FerruleError> {
  return part.catch((error: unknown) => {
    if (isFerruleError(error) && error.kind !== "internal") return error;
    throw error;
  });
}

export function notRead(part: string, { what, fix }: FerruleError): string {
  return new FerruleError("unavailable", what, fix).message.replace("unavailable", `${part} not read`);
}
