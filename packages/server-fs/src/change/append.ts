import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { editable, viewOf } from "@ferrule/core/internal/files";
import { bytesAt, withOpened } from "../support/opened.ts";
import { END_CONTEXT_BYTES, type EndChange } from "./steps.ts";

// The end of a file tells its encoding and line ends, and whether a credential stands there.
const SAMPLE_BYTES = 1024 * 1024;
const BYTE_ORDER_MARK = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;

/** Plans an append. Text is added in the file's own encoding and line ends, and bytes as they are. */
export function planAppend(whitelist: Whitelist, place: NamedPath, content: string | Buffer): EndChange {
  const { masker } = whitelist;
  const { sample, stats } = withOpened(whitelist, place, ({ fd, stats }) => ({
    sample: endOf(fd, stats.size),
    stats,
  }));
  let joined: Buffer;
  if (typeof content === "string") {
    const hints = {
      encodingHint: "Append only ASCII, or bytes with base64",
      binaryHint: "Append bytes with base64",
    };
    const file = editable(sample, place.name, { ...hints, masker });
    const view = viewOf(file, place.name);
    view.apply([{ start: view.text.length, end: view.text.length, text: content }]);
    joined = file.encode(file.text);
  } else {
    joined = Buffer.concat([sample, content]);
    for (const encoding of ["latin1", "utf16le"] as const)
      masker.refuseUnmasking(sample.toString(encoding), joined.toString(encoding), place.name);
  }
  const oldEnd = sample.subarray(-END_CONTEXT_BYTES);
  const newEnd = Buffer.concat([oldEnd, joined.subarray(sample.length)]);
  return { place, stats, offset: stats.size - oldEnd.length, oldEnd, newEnd };
}

/** The file's byte order mark, if any, and its last whole characters. */
function endOf(fd: number, size: number): Buffer {
  if (size <= SAMPLE_BYTES) return bytesAt(fd, 0, size);
  const mark = BYTE_ORDER_MARK.exec(bytesAt(fd, 0, 3).toString("latin1"))?.[0] ?? "";
  const start = size - SAMPLE_BYTES + (size % 2);
  const end = bytesAt(fd, start, size - start);
  // UTF-16 may start at any even offset. In UTF-8, bytes from 0x80 to 0xbf continue a character.
  const first = mark.length === 2 ? 0 : end.findIndex((byte) => byte < 0x80 || byte > 0xbf);
  return Buffer.concat([Buffer.from(mark, "latin1"), end.subarray(Math.max(0, first))]);
}
