import { promisify } from "node:util";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { checkedIndex } from "../paging/anchor.ts";
import { parts, under } from "../paging/combine.ts";
import { lines, matchingLines } from "../paging/lines.ts";
import { page } from "../paging/lists.ts";
import { attach, type Page, type Reply, stream, typed, type View } from "../paging/page.ts";
import { byteSize, count } from "../text/format.ts";
import { splitLines } from "../text/lines.ts";
import { type Omission, reportOmissions } from "./converted.ts";
import type { Selection } from "./document-reply.ts";
import { checkPages, findSection, narrowed, outlineRows, parsePages, sectionsOf } from "./fragment.ts";
import { fitImage, IMAGE_SHARE_OF_BUDGET, type Image } from "./image.ts";
import { extensionOf, type FileType, sniff, textType } from "./sniff.ts";
import { decodeText, UTF16_HINT } from "./text.ts";

export type Content =
  | { kind: "text"; mimeType: string; text: string; lossy: boolean }
  | { kind: "document"; mimeType: string; text: string; omissions: Omission[] }
  | { kind: "image"; mimeType: string; image: Image }
  | { kind: "blob"; mimeType: string };

export interface ContentOptions {
  /** Reads the bytes as text in this encoding. */
  encoding?: string | undefined;
  imageTokens?: number;
  signal?: AbortSignal;
  /** Keeps conversions on disk, below this folder. Without it, they are kept only in memory. */
  cacheDir?: string | undefined;
}

/** Turns bytes from any source into what a model can use. `mimeType` is always the original's true type. */
export async function toContent(
  bytes: Uint8Array,
  name: string,
  options: ContentOptions = {},
): Promise<Content> {
  const type = await sniff(bytes, name);
  const { kind, mimeType } = type;
  if (kind === "image") return { kind, mimeType, image: await imageOf({ bytes, name, type }, 1, options) };
  if (kind === "document") {
    const { markdown, omissions } = await (await import("./document.ts")).convert(bytes, name, options);
    return { kind, mimeType, text: markdown, omissions };
  }
  if (kind !== "text" && !options.encoding) return { kind: "blob", mimeType };
  return { kind: "text", mimeType: textType(name), ...decodeText(bytes, options.encoding) };
}

export interface FileOptions extends Selection, Pick<ContentOptions, "encoding" | "cacheDir"> {
  /** What to tell a reader of text that is not UTF-8, such as which argument fixes it. */
  encodingHint?: string;
}

interface TypedFile {
  bytes: Uint8Array;
  name: string;
  type: FileType;
}

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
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
 * Shows a file. A tool gets numbered lines, a document's text, an image, an archive's list of files or a
 * description of a binary. A resource carries the plain text, the image, or the binary itself.
 * @example
 * file(bytes, "report.pdf", { fragment: "p3-5" })
 */
export function file(bytes: Uint8Array, name: string, options: FileOptions = {}): Page {
  return parts(async (view) => {
    if (view.raw) return asResource(bytes, name, options, view);
    const type = await sniff(bytes, name);
    if (type.kind !== "gzip") return asToolReply({ bytes, name, type }, options, view);
    const unpacked = await gunzip(bytes, name);
    const inner = name.replace(/\.gz$/i, "");
    const reply = await asToolReply(
      { bytes: unpacked, name: inner, type: await sniff(unpacked, inner) },
      options,
      view,
    );
    return under("(unpacked from gzip)", reply);
  });
}

async function gunzip(bytes: Uint8Array, name: string): Promise<Uint8Array> {
  const zlib = await import("node:zlib");
  return promisify(zlib.gunzip)(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }).catch(({ code, message }) => {
    throw code === "ERR_BUFFER_TOO_LARGE"
      ? new FerruleError(
          "too_large",
          `${name} unpacks to over ${byteSize(MAX_UNPACKED_BYTES)}`,
          "Unpack it first",
        )
      : new FerruleError("invalid", `${name} is damaged (${message})`, "Check that the file is whole");
  });
}

async function asToolReply(source: TypedFile, options: FileOptions, view: View): Promise<Reply> {
  const { bytes, name, type } = source;
  const { range, pattern, encoding, encodingHint, cacheDir } = options;
  const converted = async () => {
    const [{ Document }, { documentReply }] = await Promise.all([
      import("./document.ts"),
      import("./document-reply.ts"),
    ]);
    return documentReply(new Document(bytes, name, type, { cacheDir, signal: view.signal }), options, view);
  };
  if (type.kind === "document" || type.kind === "archive") return converted();
  if (type.kind === "text" && extensionOf(name) === "ipynb" && !range && !pattern && !encoding) {
    return converted().catch((error) => {
      // A damaged notebook is shown as it is, so that it can be fixed.
      if (!isFerruleError(error, "invalid")) throw error;
      return textReply(source, options);
    });
  }
  if (type.kind === "text" || (type.kind !== "image" && encoding)) return textReply(source, options);
  if (pattern)
    throw new FerruleError("invalid", `${name} is not text (${type.mimeType})`, "Leave pattern out");
  if (type.kind === "image") return imageReply(source, options);
  return binaryNote(type.mimeType, bytes.length, encodingHint !== undefined);
}

function textReply({ bytes, name }: TypedFile, options: FileOptions): Reply {
  const { encoding, mask } = options;
  // In another encoding, a credential would come out as characters that the mask does not know.
  const masked =
    encoding && mask ? Buffer.from(mask(Buffer.from(bytes).toString("latin1")), "latin1") : bytes;
  const { text, lossy } = decodeText(masked, encoding);
  const reply = selectedText(mask?.(text) ?? text, name, options);
  return lossy ? under(notUtf8Note(options.encodingHint), reply) : reply;
}

function selectedText(text: string, name: string, { range, pattern, fragment, outline }: Selection): Reply {
  const shown = (window = range) => (pattern ? matchingLines(text, pattern, window) : lines(text, window));
  if (!fragment && !outline) return shown();
  if (textType(name) !== "text/markdown") {
    throw new FerruleError(
      "invalid",
      `${name} has no headings or pages`,
      "Read it whole, or a range of lines",
    );
  }
  const all = splitLines(text);
  const sections = sectionsOf(all);
  const span = narrowed(
    fragment ? findSection(sections, fragment, name) : { first: 1, last: all.length },
    range,
    all.length,
  );
  if (!outline) return shown(span);
  const rows = outlineRows(sections, span, ({ first, last }) => `lines ${first}-${last}`);
  return page(rows, String, { noun: "heading", empty: `No headings in ${count(all.length, "line")}.` });
}

async function imageOf(
  { bytes, name, type }: TypedFile,
  number: number,
  options: ContentOptions,
): Promise<Image> {
  const maxTokens = options.imageTokens;
  if (!/^image\/(?:bmp|hei)/.test(type.mimeType)) return fitImage(bytes, name, { maxTokens, page: number });
  const { Document } = await import("./document.ts");
  return new Document(bytes, name, type, options).picture(number, maxTokens);
}

/** Shows each page of a TIFF or HEIC file. Of an animation it shows one frame, unless more are asked for. */
function imageReply(source: TypedFile, { fragment, cacheDir }: FileOptions): Page {
  const { name, type } = source;
  return stream<number>(async function* (from, { budget, signal, leftOut }) {
    const options = { imageTokens: budget * IMAGE_SHARE_OF_BUDGET, signal, cacheDir };
    const firstImage = await imageOf(source, 1, options);
    const { pages } = firstImage;
    const noun = /tiff|hei/.test(type.mimeType) ? "page" : "frame";
    const asked = fragment ? parsePages(fragment) : { first: 1, last: noun === "page" ? pages : 1 };
    const { first, last } = checkPages(asked ?? { first: 0, last: 0 }, pages, name, noun);
    if (!fragment && last < pages)
      leftOut(
        `${count(pages - 1, "more frame")} of ${name}`,
        "an animation",
        "Add #p2 to its name for the second",
      );
    for (let number = first + checkedIndex(from, last - first + 1); number <= last; number++) {
      const image = number === 1 ? firstImage : await imageOf(source, number, options);
      const { width, height, original } = image;
      const scaled = width === original.width ? "" : `, shown at ${width}x${height}`;
      const place = pages > 1 ? `, ${noun} ${number} of ${pages}` : "";
      yield {
        content: image,
        headings: [`(${type.mimeType}, ${original.width}x${original.height}${scaled}${place})`],
        rest: () => ({ at: number - first, left: count(last - number + 1, noun) }),
      };
    }
  });
}

async function asResource(bytes: Uint8Array, name: string, options: FileOptions, view: View): Promise<Reply> {
  const { mask = String } = options;
  const imageTokens = view.budget * IMAGE_SHARE_OF_BUDGET;
  const content = await toContent(bytes, name, { ...options, imageTokens, signal: view.signal });
  if (content.kind === "image") {
    const { pages } = content.image;
    if (pages > 1)
      view.leftOut(
        `${count(pages - 1, "more page")} of ${name}`,
        "as a resource has one picture",
        "Read it with a tool",
      );
    return attach(content.image);
  }
  if (content.kind === "document") {
    reportOmissions(content.omissions, name, view);
    return typed(mask(content.text), "text/markdown");
  }
  if (content.kind === "text") {
    return parts(
      content.lossy && typed(notUtf8Note(), content.mimeType),
      typed(mask(content.text), content.mimeType),
    );
  }
  if (bytes.length <= MAX_BLOB_BYTES) return attach({ bytes, mimeType: content.mimeType, tokens: 0 });
  const what = `${name} is ${byteSize(bytes.length)} of ${content.mimeType}, over the ${byteSize(MAX_BLOB_BYTES)} that a message can carry`;
  throw new FerruleError("too_large", what, "Open it with another program");
}
