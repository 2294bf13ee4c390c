import { count, FerruleError } from "@ferrule/core";
import { convertDocument, decodeText, encodingNamed, isText, sniff } from "@ferrule/core/internal/media";
import { cleanProse } from "@ferrule/core/text";
import { loadAsciiDoc } from "./asciidoc.ts";
import type { ParsedDocument } from "./document.ts";
import { loadMarkdown, markdownStructure, unescapeUnderscores } from "./markdown.ts";
import { withoutJsx } from "./mdx.ts";
import { extensionOf, type Format } from "./names.ts";
import { loadPlain } from "./plain.ts";

export async function loadDocument(bytes: Uint8Array, name: string, format: Format): Promise<ParsedDocument> {
  if (format === "converted") return loadConverted(bytes, name);
  if (!isText(bytes)) throw new FerruleError("invalid", `${name} is not text`, "Check its extension");
  const { text, lossy } = decodeText(bytes, format === "html" ? declaredEncoding(bytes) : undefined);
  const loaded = await loadText(text.replace(/\r\n?/g, "\n").replaceAll("\0", ""), name, format);
  return lossy
    ? { ...loaded, warning: "not valid UTF-8, so some characters are lost; save it as UTF-8" }
    : loaded;
}

async function loadText(
  text: string,
  name: string,
  format: Exclude<Format, "converted">,
): Promise<ParsedDocument> {
  switch (format) {
    case "markdown":
      return loadMarkdown(text);
    case "mdx":
      return loadMarkdown(text, withoutJsx);
    case "html":
      return (await import("./html.ts")).loadHtml(text);
    case "notebook":
      return (await import("./notebook.ts")).loadNotebook(text, name);
    case "asciidoc":
      return loadAsciiDoc(text);
    case "text":
      return loadPlain(text);
  }
}

function declaredEncoding(html: Uint8Array): string | undefined {
  const label = /<meta[^<>]+charset=["']?([\w-]+)/i.exec(Buffer.from(html.subarray(0, 1024)).toString())?.[1];
  return label && !/^utf/i.test(label) ? encodingNamed(label) : undefined;
}

async function loadConverted(bytes: Uint8Array, name: string): Promise<ParsedDocument> {
  const { mimeType } = await sniff(bytes, name);
  let pages: string[] | undefined;
  if (mimeType === "application/pdf") pages = await (await import("./pdf.ts")).convertPdf(bytes, name);
  else if (extensionOf(name) === "pptx") {
    // Whatever is wrong with a deck that cannot be divided, the plain conversion names it.
    pages = await (await import("./slides.ts")).convertSlides(bytes, name).catch(() => undefined);
  }
  const pieces = (pages ?? [await convertDocument(bytes, name)]).map((piece) =>
    cleanProse(unescapeUnderscores(piece.replaceAll("\0", "")))
      .trim()
      .replace(/.$/s, "$&\n\n"),
  );
  const text = pieces.join("");
  if (!text) throw new FerruleError("invalid", `${name} has no text layer`, "Run OCR on it first");
  const loaded = { text, ...markdownStructure(text) };
  if (!pages) return loaded;
  let end = 0;
  const starts = pieces.map(({ length }) => {
    end += length;
    return end - length;
  });
  const blank = mimeType === "application/pdf" ? pieces.filter((piece) => !piece).length : 0;
  return {
    ...loaded,
    pages: starts,
    warning: blank ? `no text layer on ${count(blank, "page")}` : undefined,
  };
}
