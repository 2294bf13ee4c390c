import { formatFromBytes, toMarkdownBytes } from "@firecrawl/anydoc";
import type { Converted } from "../converted.ts";
import { damaged, encrypted, tooLarge } from "./errors.ts";

/** Converts doc, xls, ppt, OpenDocument, RTF and EPUB with anydoc. */
export async function convertOlder(bytes: Buffer, name: string): Promise<Converted> {
  const markdown = await toMarkdownBytes(bytes).catch(({ code, message }) => {
    if (code === "encrypted") throw encrypted(name);
    throw (code === "resourceLimit" ? tooLarge : damaged)(name, String(message));
  });
  const what = `any text boxes, comments and number formats of this ${formatFromBytes(bytes)} file`;
  return {
    markdown,
    parts: [],
    omissions: [
      { what, why: "which the reader of this format drops", how: "Save it as docx, xlsx, pptx or PDF" },
    ],
  };
}
