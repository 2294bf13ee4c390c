// GitHub fetches every image in a comment, so an address could carry private data to whoever runs its host.
import { FerruleError } from "@ferrule/core";
import { type MarkdownToken, markdownParser } from "@ferrule/core/text";
import type { GitHubHost } from "../api/host.ts";
import { outsideCode } from "./markdown.ts";

const MEDIA_TAG = /<(?:img|image|source|video|audio)\b/gi;
// Escapes are matched so that they can be passed over.
const OPENER = new RegExp(String.raw`\\.|!+\[?|${MEDIA_TAG.source}`, "gis");
const WHOLE_TAG = /^<\w+((?:\s+[\w-]+="[^"<>]*")*)\s*\/?>/;
const LONGEST = 4000;

function isOwn(address: string, { web }: GitHubHost): boolean {
  // An entity could spell out another host.
  if (/&#|&\w+;|\\/.test(address.replaceAll("&amp;", ""))) return false;
  const host = URL.parse(address, `https://${web}/`)?.host ?? "";
  return host === web || /^(?:raw|(?:private-)?user-images)\.githubusercontent\.com$/.test(host);
}

/** Whether the HTML starts with a plainly written tag that loads only from GitHub itself. */
function isOwnTag(html: string, host: GitHubHost): boolean {
  const attributes = WHOLE_TAG.exec(html)?.[1];
  if (attributes === undefined) return false;
  const sources = [...attributes.matchAll(/([\w-]+)="([^"]*)"/g)].filter(([, name = ""]) =>
    /src|poster|href/i.test(name),
  );
  return sources.every(([, , value = ""]) => value.split(/[\s,]+/).every((address) => isOwn(address, host)));
}

/** Turns outside images into links. It does not rely on the parser to find them, since GitHub's differs from it. */
export function imagesToLinks(text: string, host: GitHubHost): string {
  const ahead = ({ index }: { index: number }) => text.slice(index, index + LONGEST);
  const hasAddresses = /\][(:]/.test(text);
  const openers = [...text.matchAll(OPENER)].filter((opener) => {
    if (opener[0].startsWith("<")) return !isOwnTag(ahead(opener), host);
    const address = /^!+\[[^[\]\\`<]*\]\(([^\s()<]+)(?: "[^"\\\n]*")?\)/.exec(ahead(opener))?.[1];
    return hasAddresses && /^!+\[/.test(opener[0]) && !(address && isOwn(address, host));
  });
  if (openers.length === 0) return text;
  const toReplace = new Set(outsideCode(text, openers).map(({ index }) => index));
  const linked = text.replace(OPENER, (found, index: number) => {
    if (!toReplace.has(index)) return found;
    // As text, a tag's address is shown and linked.
    if (found.startsWith("<")) return `&lt;${found.slice(1)}`;
    const alt = /^!\[([^[\]]*)\]\(/.exec(ahead({ index }))?.[1];
    // It may be no image at all, such as vec![1][0]. Escaping does not change how that looks.
    return alt === undefined ? `${found.slice(0, -2)}\\![` : `[${alt ? "" : "image"}`;
  });
  const loads = ({ type, content, attrs, children }: MarkdownToken): boolean =>
    children?.some(loads) ||
    (type === "image"
      ? !isOwn(String(attrs?.[0]?.[1]), host)
      : type.startsWith("html_") &&
        [...content.matchAll(MEDIA_TAG)].some(
          ({ index }) => !isOwnTag(content.slice(index, index + LONGEST), host),
        ));
  if (!markdownParser().parse(linked, {}).some(loads)) return linked;
  throw new FerruleError("denied", "The text holds an image from outside GitHub", "Write it as a plain link");
}
