import { crc32 } from "node:zlib";
import { FerruleError } from "../errors/error.ts";

/**
 * Where a reply goes on. A cursor has a checksum, not a signature, so that it works on any replica:
 * a position may hold offsets and page tokens, and never a path, URL or id that would grant access.
 */
export type Position = string | number | null | readonly Position[];

/** `scope` names the call and its arguments; the cursor is valid for that scope alone. */
export function encodeCursor(scope: string, position: Position): string {
  const json = JSON.stringify(position);
  const bytes = Buffer.from(`0000${json}`);
  bytes.writeUInt32BE(crc32(json, crc32(scope)));
  return bytes.toString("base64url");
}

export function decodeCursor(scope: string, cursor: string): Position {
  try {
    const position: Position = JSON.parse(Buffer.from(cursor, "base64url").toString("utf8", 4));
    if (encodeCursor(scope, position) === cursor) return position;
  } catch {
    // Unreadable and mismatched cursors get the same answer.
  }
  throw new FerruleError(
    "invalid",
    "The cursor was changed, or belongs to a call with other arguments",
    "Repeat the earlier call exactly and add its cursor, or leave cursor out to start again",
  );
}

/** A short digest that tells whether the text at a position is still the same. */
export function fingerprint(text: string): string {
  return crc32(text).toString(36);
}

export function staleCursor(): FerruleError {
  return new FerruleError(
    "conflict",
    "The content changed since that cursor was given",
    "Call again without cursor",
  );
}
