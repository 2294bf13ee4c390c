import { closeSync } from "node:fs";
import { byteSize, FerruleError, type Page, type Reply, remember, stream } from "@ferrule/core";
import type { Masker, NamedPath, Opened } from "@ferrule/core/files";
import { entriesOf, staleCursor } from "@ferrule/core/internal";
import { fileError } from "@ferrule/core/internal/files";
import { binaryNote, isText, sniff, textType } from "@ferrule/core/internal/media";
import { file } from "@ferrule/core/media";
import type { LineRange } from "@ferrule/core/text";
import type { Context } from "../define.ts";
import { listing } from "../find/listing.ts";
import { bytesAt, headOf } from "../support/opened.ts";
import { MaskedFile } from "../text/masked-file.ts";
import { TextFile } from "../text/text-file.ts";
import { continues, versionOf } from "../text/version.ts";
import { ENCODING_HINT, numberedLines, plainText, type TextPosition } from "./large-text.ts";
import { openOrSuggest } from "./suggest.ts";

export interface ReadOptions {
  range?: LineRange | undefined;
  encoding?: string | undefined;
}

/** Larger text is streamed. */
const HELD_TEXT_BYTES = 256 * 1024;
const MAX_MEDIA_BYTES = 64 * 1024 * 1024;
const EVERY_LINE = { first: 1, last: Number.POSITIVE_INFINITY };

/** Shows whatever is at a path: text, an image, a document, a binary or a folder. Credentials are masked. */
export function contents(context: Context, place: NamedPath, options: ReadOptions = {}): Page {
  const { whitelist } = context;
  // A generator, since the file must stay open for just as long as core reads the page.
  return stream(async function* (from, view) {
    const opened = openOrSuggest(whitelist, place);
    try {
      const reply = opened.stats.isDirectory()
        ? await listing(context, place, {})
        : unlessEdited(opened, whitelist.masker, () =>
            fileReply(opened, whitelist.masker, options, view.raw),
          );
      for await (const entry of entriesOf(reply, from, view)) {
        if (typeof entry.content === "string") whitelist.masker.report(entry.content, view.leftOut);
        yield entry;
      }
    } catch (error) {
      throw fileError(error, place.name);
    } finally {
      closeSync(opened.fd);
    }
  });
}

/** Makes a cursor a `conflict` once the file has changed, other than by growing. */
function unlessEdited(opened: Opened, masker: Masker, reply: () => Promise<Reply>): Page {
  const { stats } = opened;
  const masked = new MaskedFile(opened, masker);
  return remember(
    () => versionOf(stats, masked),
    (version, { resumed }) => {
      // A position in held text means nothing in streamed text.
      const isReadAlike = version[0] <= HELD_TEXT_BYTES === stats.size <= HELD_TEXT_BYTES;
      if (resumed && !(isReadAlike && continues(version, stats, masked))) throw staleCursor();
      return reply();
    },
  );
}

async function fileReply(
  opened: Opened,
  masker: Masker,
  { range, encoding }: ReadOptions,
  raw: boolean,
): Promise<Reply> {
  const { fd, name, stats } = opened;
  const head = headOf(opened);
  const type = isText(head) ? undefined : await sniff(head, name);
  if (stats.size > HELD_TEXT_BYTES && (!type || (encoding && type.kind === "blob"))) {
    return stream<TextPosition>((from, { signal }) => {
      const text = new TextFile(opened, masker, { encoding, signal });
      return raw ? plainText(text, textType(name), from) : numberedLines(text, range ?? EVERY_LINE, from);
    });
  }
  if (type && stats.size > MAX_MEDIA_BYTES) {
    if (type.kind === "blob" && !raw) return binaryNote(type.mimeType, stats.size, true);
    const what = `${name} is ${byteSize(stats.size)} of ${type.mimeType}, over the limit of ${byteSize(MAX_MEDIA_BYTES)}`;
    throw new FerruleError("too_large", what, "Open it with another program");
  }
  const bytes = bytesAt(fd, 0, stats.size);
  // Bytes are masked before they are decoded, since a wrong `encoding` would disguise a credential. A mask would
  // damage a document, so there the converted text is masked.
  const isPacked = type && !encoding && (type.kind === "document" || type.kind === "image");
  const mask = (text: string) => masker.text(text);
  return file(isPacked ? bytes : masker.bytes(bytes), name, {
    range,
    encoding,
    encodingHint: ENCODING_HINT,
    mask,
  });
}
