import { htmlToMarkdown } from "@mdream/js";
import type { ParsedDocument } from "./document.ts";
import { CODE_SPAN, loadMarkdown, mapProse, unescapeUnderscores } from "./markdown.ts";

const PAGE_CHROME = ["nav", "footer", "svg", "button", "template", "[hidden]", ".headerlink", ".hash-link"];

// The converter can drop these too, but takes quadratic time over it.
const IDLE_LINK = new RegExp(
  [
    CODE_SPAN,
    /(?<!\\)\[ ?\]\([^()\n]{0,2000}\)/,
    /\[([^[\]\n]{1,500})\]\((?:#?|javascript:[^()\n]{0,200}|<javascript:[^<>\n]{0,200}>)\)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Without links that have no text, and with only the text of those that lead nowhere. */
function withoutIdleLinks(markdown: string): string {
  return mapProse(markdown, (prose) =>
    prose.replace(IDLE_LINK, (_, code?: string, label?: string) => code ?? label ?? ""),
  );
}

export function loadHtml(html: string): ParsedDocument {
  const exclude = [...PAGE_CHROME, '[role="navigation"]', "title"];
  const markdown = htmlToMarkdown(html, {
    clean: { selfLinkHeadings: true, emptyImages: true },
    // Left as they are, these become code with escapes in it.
    plugins: { filter: { exclude }, tagOverrides: { kbd: "code", samp: "code", var: "code", tt: "code" } },
  });
  const element = /<title[^<>]*>([^<]{1,1000})<\/title>/i.exec(html.slice(0, 65_536))?.[1];
  const title = element && htmlToMarkdown(`<p>${element}</p>`, { format: "text" });
  const loaded = loadMarkdown(unescapeUnderscores(withoutIdleLinks(markdown)));
  // A page's <title> usually repeats its heading and adds the site's name.
  return loaded.headings[0]?.level === 1 ? loaded : { ...loaded, title };
}
