import { normalizeEncoding } from "@exodus/bytes/encoding.js";
import { FerruleError } from "../../errors/error.ts";
import type { Converted } from "../converted.ts";
import { decodeText } from "../text.ts";
import { convertMarkdown } from "./markdown.ts";
import { LimitError } from "./table.ts";

export { convertMarkdown };

export type MarkupFormat = "markdown" | "mdx" | "html" | "notebook" | "csv";

const FORMATS = new Map<string, MarkupFormat>([
  ["md", "markdown"],
  ["markdown", "markdown"],
  ["mdx", "mdx"],
  ["html", "html"],
  ["htm", "html"],
  ["xhtml", "html"],
  ["ipynb", "notebook"],
  ["csv", "csv"],
  ["tsv", "csv"],
]);

/** The format that a file's extension names, if it is one of these. */
export function markupFormat(name: string): MarkupFormat | undefined {
  return FORMATS.get(/\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "");
}

/** The encoding that an HTML page declares, unless it is UTF-8, the default. */
function declaredEncoding(html: Uint8Array): string | undefined {
  const head = Buffer.from(html.subarray(0, 4096)).toString("latin1");
  const label = /<(?:meta[^<>]+charset|\?xml[^<>]+encoding)\s*=\s*["']?([\w-]+)/i.exec(head)?.[1];
  const encoding = label && normalizeEncoding(label);
  return encoding && !/^(?:utf|replacement)/.test(encoding) ? encoding : undefined;
}

async function convertText(text: string, name: string, format: MarkupFormat): Promise<Converted> {
  switch (format) {
    case "markdown":
      return convertMarkdown(text);
    case "mdx":
      return (await import("./mdx.ts")).convertMdx(text);
    case "html":
      return (await import("./html.ts")).convertHtml(text);
    case "notebook":
      return (await import("./notebook.ts")).convertNotebook(text, name);
    case "csv":
      return (await import("./csv.ts")).convertCsv(text);
  }
}

/** Converts a text file to Markdown. Each format's parser loads at first use. */
export async function convertMarkup(
  bytes: Uint8Array,
  name: string,
  format: MarkupFormat,
  encoding?: string,
): Promise<Converted> {
  const { text, lossy } = decodeText(
    bytes,
    encoding ?? (format === "html" ? declaredEncoding(bytes) : undefined),
  );
  const converted = await convertText(text.replace(/\r\n?/g, "\n").replaceAll("\0", ""), name, format).catch(
    (error) => {
      if (!(error instanceof LimitError)) throw error;
      throw new FerruleError("too_large", `${name} is too large: ${error.message}`, "Read it as plain text");
    },
  );
  if (lossy)
    converted.omissions.push({
      what: "some characters",
      why: "as the file is not valid UTF-8",
      how: "Save it as UTF-8",
    });
  return converted;
}
