import { isFerruleError } from "@ferrule/core";
import { convertDocument } from "@ferrule/core/internal/media";
import { getResolvedPDFJS } from "unpdf";
import { paginate } from "./pagination.ts";

interface Bookmark {
  title: string;
  items: Bookmark[];
}

export interface PdfPages {
  pages: string[];
  /** Each bookmark's depth, from 1, by its title. */
  bookmarks: Map<string, number>;
}

async function readPlain(bytes: Uint8Array): Promise<PdfPages> {
  const { getDocument } = await getResolvedPDFJS();
  const pdf = await getDocument({ data: new Uint8Array(bytes), verbosity: 0, useSystemFonts: true }).promise;
  try {
    const pages: string[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      pages.push(items.map((item) => ("str" in item ? item.str + (item.hasEOL ? "\n" : "") : "")).join(""));
      page.cleanup();
    }
    const flatten = (list: Bookmark[], depth: number): [string, number][] =>
      list.flatMap(({ title, items }) => [[title.trim(), depth], ...flatten(items, depth + 1)]);
    return { pages, bookmarks: new Map(flatten((await pdf.getOutline()) ?? [], 1)) };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** A line that a bookmark names is a heading, whatever its type size. */
function markBookmarked(page: string, bookmarks: PdfPages["bookmarks"]): string {
  return page.replace(/^(?:#+ )?(?:\*\*)?(.{1,200}?)(?:\*\*)?$/gm, (line, title: string) => {
    const depth = bookmarks.get(title);
    return depth ? `${"#".repeat(Math.min(depth, 6))} ${title}` : line;
  });
}

/** Each page's Markdown. One reader finds headings and tables, and the other says which page holds what. */
export async function convertPdf(bytes: Uint8Array, name: string): Promise<string[] | undefined> {
  const [markdown, plain] = await Promise.all([
    convertDocument(bytes, name).catch((error: unknown) => {
      if (isFerruleError(error, "invalid")) return error;
      throw error;
    }),
    readPlain(bytes).catch(() => undefined),
  ]);
  if (!plain?.pages.some((page) => page.trim())) {
    if (typeof markdown === "string") return undefined;
    throw markdown;
  }
  const pages = typeof markdown === "string" ? paginate(markdown, plain.pages) : [];
  return plain.pages.map((text, index) => markBookmarked(pages[index]?.trim() || text, plain.bookmarks));
}
