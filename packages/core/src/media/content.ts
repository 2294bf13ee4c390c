import { FerruleError } from "../errors/error.ts";
import { parts, under } from "../paging/combine.ts";
import { lines, matchingLines } from "../paging/lines.ts";
import { attach, type Page, type Reply, typed } from "../paging/page.ts";
import { byteSize } from "../text/format.ts";
import type { LineRange } from "../text/lines.ts";
import { cleanProse } from "../text/quote.ts";
import { fitImage, type Image } from "./image.ts";
import { sniff, textType } from "./sniff.ts";
import { decodeText, UTF16_HINT } from "./text.ts";

export type Content =
  | { kind: "text"; mimeType: string; text: string; lossy: boolean }
  | { kind: "document"; mimeType: string; text: string }
  | { kind: "image"; mimeType: string; image: Image }
  | { kind: "blob"; mimeType: string };

export interface ContentOptions {
  /** Reads the bytes as text in this encoding. */
  encoding?: string | undefined;
  imageTokens?: number;
  signal?: AbortSignal;
}

/** Turns bytes from any source into what a model can use. `mimeType` is always the original's true type. */
export async function toContent(
  bytes: Uint8Array,
  name: string,
  options: ContentOptions = {},
): Promise<Content> {
  const { encoding, imageTokens, signal } = options;
  const { kind, mimeType } = await sniff(bytes, name);
  if (kind === "image") return { kind, mimeType, image: await fitImage(bytes, name, imageTokens) };
  if (kind === "document") {
    const { convertDocument } = await import("./document.ts");
    return { kind, mimeType, text: cleanProse(await convertDocument(bytes, name, { signal })) };
  }
  if (kind === "blob" && !encoding) return { kind, mimeType };
  return { kind: "text", mimeType: textType(name), ...decodeText(bytes, encoding) };
}

export interface FileOptions {
  range?: LineRange | undefined;
  /** Shows only the lines that match, with a few around them. */
  pattern?: string | undefined;
  encoding?: string | undefined;
  /** What to tell a reader of text that is not UTF-8, such as which argument fixes it. */
  encodingHint?: string;
}

// Clients close the connection on a message over 10 MiB, and base64 adds a third.
const MAX_BLOB_BYTES = 6 * 1024 * 1024;

export function notUtf8Note(hint = "Some characters are shown as \ufffd"): string {
  return `(Not valid UTF-8. ${hint}.)`;
}

/** UTF-16 without a byte order mark looks like a binary of no known type. */
export function binaryNote(mimeType: string, size: number, takesEncoding: boolean): string {
  const hint = takesEncoding && mimeType === "application/octet-stream" ? ` ${UTF16_HINT}.` : "";
  return `(binary: ${mimeType}, ${byteSize(size)})${hint}`;
}

/**
 * A file as a reply. A tool shows numbered lines, an image, or a description of a binary; a resource carries the
 * plain text, the image, or the binary itself.
 */
export function file(bytes: Uint8Array, name: string, options: FileOptions = {}): Page {
  return parts(async (view) => {
    const content = await toContent(bytes, name, {
      ...options,
      imageTokens: view.budget * 0.6,
      signal: view.signal,
    });
    return view.raw ? asResource(content, bytes, name) : asToolReply(content, bytes, name, options);
  });
}

function asToolReply(content: Content, bytes: Uint8Array, name: string, options: FileOptions): Reply {
  const { range, pattern, encodingHint } = options;
  if (pattern && !("text" in content)) {
    throw new FerruleError("invalid", `${name} is not text (${content.mimeType})`, "Leave pattern out");
  }
  const shown = (text: string) => (pattern ? matchingLines(text, pattern, range) : lines(text, range));
  switch (content.kind) {
    case "text":
      return content.lossy ? under(notUtf8Note(encodingHint), shown(content.text)) : shown(content.text);
    case "document":
      return under("(converted to Markdown)", shown(content.text));
    case "image": {
      const { width, height, original } = content.image;
      const scaled = width === original.width ? "" : `, shown at ${width}x${height}`;
      return under(
        `(${content.mimeType}, ${original.width}x${original.height}${scaled})`,
        attach(content.image),
      );
    }
    case "blob":
      return binaryNote(content.mimeType, bytes.length, encodingHint !== undefined);
  }
}

function asResource(content: Content, bytes: Uint8Array, name: string): Reply {
  if (content.kind === "image") return attach(content.image);
  if (content.kind === "document") return typed(content.text, "text/markdown");
  if (content.kind === "text")
    return parts(
      content.lossy && typed(notUtf8Note(), content.mimeType),
      typed(content.text, content.mimeType),
    );
  if (bytes.length <= MAX_BLOB_BYTES) return attach({ bytes, mimeType: content.mimeType, tokens: 0 });
  const what = `${name} is ${byteSize(bytes.length)} of ${content.mimeType}, over the ${byteSize(MAX_BLOB_BYTES)} that a message can carry`;
  throw new FerruleError("too_large", what, "Open it with another program");
}
