import { byteSize, FerruleError, parseName, type Reply, stream, under } from "@ferrule/core";
import { isCode, MAX_CODE_LENGTH, outline, readSymbol } from "@ferrule/core/code";
import type { Opened } from "@ferrule/core/files";
import {
  binaryNote,
  decodeText,
  isDocumentName,
  isText,
  MAX_DOCUMENT_BYTES,
  notUtf8Note,
  sniff,
  textType,
} from "@ferrule/core/internal/media";
import { file } from "@ferrule/core/media";
import type { LineRange } from "@ferrule/core/text";
import type { Context } from "../define.ts";
import { bytesAt, headOf } from "../support/opened.ts";
import { TextFile } from "../text/text-file.ts";
import { ENCODING_HINT, numberedLines, plainText, type TextPosition } from "./large-text.ts";

export interface ReadOptions {
  range?: LineRange | undefined;
  /** What follows `#`: a symbol, a heading, a sheet or pages. */
  fragment?: string | undefined;
  outline?: boolean | undefined;
  image?: boolean | undefined;
  encoding?: string | undefined;
}

/** Larger text is streamed, unless its structure is asked for. */
export const HELD_TEXT_BYTES = 256 * 1024;
const EVERY_LINE = { first: 1, last: Number.POSITIVE_INFINITY };

const isMarkdown = (path: string) => textType(path) === "text/markdown";
const isNotebook = (path: string) => /\.ipynb$/i.test(path);

/** Whether a file of this name and size has an outline. */
export function hasOutline({ path, stats }: Opened): boolean {
  return isDocumentName(path) || ((isCode(path) || isMarkdown(path)) && stats.size <= MAX_CODE_LENGTH);
}

/** Shows an open file, with its credentials masked. `raw` is true for a resource. */
export async function fileReply(
  context: Context,
  opened: Opened,
  options: ReadOptions,
  raw: boolean,
): Promise<Reply> {
  const { name, path, stats } = opened;
  const head = headOf(opened);
  const type = isText(head) && !isDocumentName(path) ? undefined : await sniff(head, path);
  const asCells = isNotebook(path) && !raw && !options.range && !options.encoding;
  if (!type || type.kind === "text" || (options.encoding && type.kind === "blob")) {
    if (!asCells || stats.size > MAX_DOCUMENT_BYTES) return textReply(context, opened, options, raw);
  } else if (stats.size > MAX_DOCUMENT_BYTES) {
    if (type.kind === "blob" && !raw) return binaryNote(type.mimeType, stats.size, true);
    const what = `${name} is ${byteSize(stats.size)} of ${type.mimeType}, over the limit of ${byteSize(MAX_DOCUMENT_BYTES)}`;
    throw new FerruleError("too_large", what, "Open it with another program");
  }
  const isPacked = type?.kind === "document" || type?.kind === "image" || (type?.kind === "gzip" && !raw);
  return heldReply(
    context,
    name,
    isPacked ? bytesAt(opened.fd, 0, stats.size) : maskedBytes(context, opened),
    options,
  );
}

/** Bytes are masked before they are decoded, since a wrong `encoding` would disguise a credential. */
function maskedBytes({ whitelist }: Context, { fd, stats }: Opened): Buffer {
  return whitelist.masker.bytes(bytesAt(fd, 0, stats.size));
}

/** A mask would damage a packed file, so the text that comes out of one is masked too. */
function heldReply(
  { whitelist, cacheDir }: Context,
  name: string,
  bytes: Buffer,
  options: ReadOptions,
): Reply {
  const mask = (text: string) => whitelist.masker.text(text);
  return file(bytes, name, { ...options, encodingHint: ENCODING_HINT, cacheDir, mask });
}

function textReply(context: Context, opened: Opened, options: ReadOptions, raw: boolean): Reply {
  const { name, path, stats } = opened;
  const { range, fragment, encoding } = options;
  if (fragment || (options.outline && !range)) {
    if (stats.size > MAX_CODE_LENGTH) {
      const why = `as it is over ${byteSize(MAX_CODE_LENGTH)}`;
      context.leftOut(`the structure of ${name}`, why, "It is shown as text");
    } else if (isMarkdown(path)) return heldReply(context, name, maskedBytes(context, opened), options);
    else return codeReply(context, opened, options);
  }
  if (stats.size <= HELD_TEXT_BYTES)
    return heldReply(context, name, maskedBytes(context, opened), { range, encoding });
  return stream<TextPosition>((from, { signal }) => {
    const text = new TextFile(opened, context.whitelist.masker, { encoding, signal });
    return raw ? plainText(text, textType(name), from) : numberedLines(text, range ?? EVERY_LINE, from);
  });
}

function codeReply(context: Context, opened: Opened, { range, fragment, encoding }: ReadOptions): Reply {
  if (range) throw new FerruleError("invalid", "A path has both a #name and lines", "Give one of them");
  const name = parseName(opened.name);
  const { text, lossy } = decodeText(maskedBytes(context, opened), encoding);
  const reply = fragment ? readSymbol(name, text, fragment) : outline(name, text);
  return lossy ? under(notUtf8Note(ENCODING_HINT), reply) : reply;
}
