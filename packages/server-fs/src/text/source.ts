import { MAX_CODE_LENGTH } from "@ferrule/core/code";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { decodeText } from "@ferrule/core/internal/media";
import { bytesAt, withOpened } from "../support/opened.ts";

/** Reads a source file to parse it, with its credentials masked. A file that is too large to parse has no text. */
export function readSource(whitelist: Whitelist, place: NamedPath, encoding?: string) {
  return withOpened(whitelist, place, ({ fd, stats }) => {
    if (stats.size > MAX_CODE_LENGTH) return { stats, text: undefined };
    return { stats, text: decodeText(whitelist.masker.bytes(bytesAt(fd, 0, stats.size)), encoding).text };
  });
}
