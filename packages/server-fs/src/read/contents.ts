import { closeSync } from "node:fs";
import { byteSize, FerruleError, type Page, type Position, type Reply, stream } from "@ferrule/core";
import type { Opened, Place } from "@ferrule/core/files";
import { entriesOf, staleCursor } from "@ferrule/core/internal";
import { fileError } from "@ferrule/core/internal/files";
import { binaryNote, isText, sniff, textType } from "@ferrule/core/internal/media";
import { file } from "@ferrule/core/media";
import type { LineRange } from "@ferrule/core/text";
import type { Context } from "../define.ts";
import { listing } from "../find/listing.ts";
import { bytesAt, headOf } from "../support/opened.ts";
import { ENCODING_HINT, numberedLines, plainText, type TextPosition } from "./large-text.ts";
import { openOrSuggest } from "./suggest.ts";
import { TextFile } from "./text-file.ts";

export interface ReadOptions {
  range?: LineRange | undefined;
  encoding?: string | undefined;
}

/** Larger text is streamed. */
const HELD_TEXT_BYTES = 256 * 1024;
const MAX_MEDIA_BYTES = 64 * 1024 * 1024;
const EVERY_LINE = { first: 1, last: Number.POSITIVE_INFINITY };

/** Whatever is at a place: text, an image, a document, a binary or a folder. */
export function contents(context: Context, place: Place, options: ReadOptions = {}): Page {
  return stream(async function* (from, view) {
    const opened = openOrSuggest(context.whitelist, place);
    try {
      const reply = opened.stats.isDirectory()
        ? await listing(context, place, {})
        : await fileReply(opened, options, view.raw);
      yield* entriesOf(reply, from, view);
    } catch (error) {
      throw fileError(error, place.name);
    } finally {
      closeSync(opened.fd);
    }
  });
}

async function fileReply(opened: Opened, { range, encoding }: ReadOptions, raw: boolean): Promise<Reply> {
  const { fd, name, stats } = opened;
  const whole = () =>
    file(bytesAt(fd, 0, stats.size), name, { range, encoding, encodingHint: ENCODING_HINT });
  if (stats.size <= HELD_TEXT_BYTES) return inMode("held", whole());
  const head = headOf(opened);
  const type = isText(head) ? undefined : await sniff(head, name);
  if (!type || (encoding && type.kind === "blob")) {
    const streamed = stream<TextPosition>((from, { signal }) => {
      const text = new TextFile(opened, { encoding, signal });
      return raw ? plainText(text, textType(name), from) : numberedLines(text, range ?? EVERY_LINE, from);
    });
    return inMode("streamed", streamed);
  }
  const { kind, mimeType } = type;
  if (stats.size <= MAX_MEDIA_BYTES) return inMode("held", whole());
  if (kind === "blob" && !raw) return binaryNote(mimeType, stats.size, true);
  const what = `${name} is ${byteSize(stats.size)} of ${mimeType}, over the limit of ${byteSize(MAX_MEDIA_BYTES)}`;
  throw new FerruleError("too_large", what, "Open it with another program");
}

/** A file can grow past what is held between two pages, and one reader's position means nothing to the other. */
function inMode(mode: "held" | "streamed", page: Page): Page {
  return stream<readonly [string, Position]>(async function* (from, view) {
    if (from && from[0] !== mode[0]) throw staleCursor();
    for await (const entry of page.entries(from?.[1], view)) {
      const rest = (unsent?: string) => {
        const { at, left } = entry.rest(unsent);
        return { at: [mode.charAt(0), at], left };
      };
      yield { ...entry, rest };
    }
  });
}
