import { htmlToMarkdown } from "@mdream/js";
import type { Loaded } from "./document.ts";
import { loadMarkdown, unescapeUnderscores } from "./markdown.ts";

const FURNITURE = ["nav", "footer", "svg", "button", "template", "[hidden]", ".headerlink", ".hash-link"];

export function loadHtml(html: string): Loaded {
  const exclude = [...FURNITURE, '[role="navigation"]', "title"];
  const markdown = htmlToMarkdown(html, {
    clean: { emptyLinks: true, selfLinkHeadings: true, emptyImages: true, emptyLinkText: true },
    // Left as they are, these become code with escapes in it.
    plugins: { filter: { exclude }, tagOverrides: { kbd: "code", samp: "code", var: "code", tt: "code" } },
  });
  const element = /<title[^<>]*>([^<]{1,1000})<\/title>/i.exec(html.slice(0, 65_536))?.[1];
  const title = element && htmlToMarkdown(`<p>${element}</p>`, { format: "text" });
  const loaded = loadMarkdown(unescapeUnderscores(markdown));
  // A page's <title> usually repeats its heading and adds the site's name.
  return loaded.headings[0]?.level === 1 ? loaded : { ...loaded, title };
}
