// Lists the files in a zip or tar archive. Nothing is unpacked to disk.
import { isUtf8 } from "node:buffer";
import { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Parser } from "tar/parse";
import { fromBufferPromise, getFileNameLowLevel } from "yauzl";
import { FerruleError } from "../errors/error.ts";
import { byteSize, count } from "../text/format.ts";
import { exactName } from "../text/quote.ts";
import type { Converted } from "./converted.ts";

interface Member {
  path: string;
  size: number;
  note?: string | undefined;
}

const MAX_MEMBERS = 200_000;
const MAX_UNPACKED_BYTES = 1024 ** 3;

const UTF8_FLAG = 0x800;

class LimitReached extends Error {}

async function* zipMembers(bytes: Buffer): AsyncGenerator<Member> {
  // Names are decoded here, because the library would refuse the whole archive for one `../` in a name.
  const zip = await fromBufferPromise(bytes, { decodeStrings: false, validateEntrySizes: false });
  for await (const entry of zip.eachEntry()) {
    const { generalPurposeBitFlag, fileNameRaw, extraFields, uncompressedSize } = entry;
    // macOS and Linux write UTF-8 without the flag that says so.
    const flags = isUtf8(fileNameRaw) ? UTF8_FLAG : generalPurposeBitFlag;
    const path = getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
    yield { path, size: uncompressedSize, note: entry.isEncrypted() ? "encrypted" : undefined };
  }
}

async function* tarMembers(bytes: Buffer, gzipped: boolean): AsyncGenerator<Member> {
  const found: Member[] = [];
  let failure: unknown;
  const parser = new Parser({
    strict: true,
    onReadEntry(entry) {
      const { path, size, linkpath } = entry;
      found.push({ path, size, note: linkpath && `link to ${exactName(linkpath)}` });
      entry.resume();
    },
  }).on("error", (error) => {
    failure ??= error;
  });
  const source = Readable.from([bytes]);
  let unpacked = 0;
  for await (const chunk of gzipped ? source.pipe(createGunzip({ chunkSize: 256 * 1024 })) : source) {
    unpacked += chunk.length;
    if (unpacked > MAX_UNPACKED_BYTES)
      throw new LimitReached(`it unpacks to over ${byteSize(MAX_UNPACKED_BYTES)}`);
    parser.write(chunk);
    yield* found.splice(0);
    if (failure) throw failure;
  }
  parser.end();
  if (failure) throw failure;
}

/** Gives one line for each file, with its unpacked size. */
export async function listArchive(input: Uint8Array, name: string, mimeType: string): Promise<Converted> {
  const bytes = Buffer.from(input.buffer, input.byteOffset, input.length);
  const gzipped = mimeType === "application/gzip";
  const members =
    gzipped || mimeType === "application/x-tar" ? tarMembers(bytes, gzipped) : zipMembers(bytes);
  const listing: Converted = { markdown: "", parts: [], omissions: [] };
  let listed = 0;
  try {
    for await (const { path, size, note } of members) {
      if (listed === MAX_MEMBERS) throw new LimitReached(`it has over ${count(MAX_MEMBERS, "file")}`);
      const details = [!path.endsWith("/") && byteSize(size), note].filter(Boolean).join(", ");
      listing.markdown += `${exactName(path)}${details && ` (${details})`}\n`;
      listed++;
    }
  } catch (error) {
    const { message } = error as Error;
    const isLimit = error instanceof LimitReached;
    const how = isLimit ? "Open it with another program" : "Check that the file is whole";
    if (listed === 0) throw new FerruleError("invalid", `${name} is damaged (${message})`, how);
    const why = `as ${isLimit ? message : `it is damaged (${message})`}`;
    listing.omissions.push({ what: `any files after the first ${listed}`, why, how });
  }
  return listing;
}
