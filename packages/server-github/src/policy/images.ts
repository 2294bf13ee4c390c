// GitHub fetches every image in a comment, so an address could carry private data to whoever runs its host.
import { FerruleError } from "@ferrule/core";
import type { GitHubHost } from "../api/host.ts";
import { outsideCode, replaceAll, tokensOf } from "./markdown.ts";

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

async function outsideImages(text: string, host: GitHubHost) {
  const tokens = await tokensOf(text);
  const loads = (html: string) =>
    [...html.matchAll(MEDIA_TAG)].some(({ index }) => !isOwnTag(html.slice(index, index + LONGEST), host));
  return {
    markdown: tokens.some((token) => token.type === "image" && !isOwn(String(token.attrGet("src")), host)),
    html: tokens.some(({ type, content }) => type.startsWith("html_") && loads(content)),
  };
}

/** Turns outside images into links, and changes nothing else. */
export async function imagesToLinks(text: string, host: GitHubHost): Promise<string> {
  const openers = [...text.matchAll(OPENER)].filter(([found]) => /^<|^!+\[/.test(found));
  if (openers.length === 0) return text;
  const found = await outsideImages(text, host);
  const ahead = ({ index }: RegExpExecArray) => text.slice(index, index + LONGEST);
  const isOutside = (opener: RegExpExecArray) => {
    if (opener[0].startsWith("<")) return found.html && !isOwnTag(ahead(opener), host);
    const address = /^!+\[[^[\]]*\]\(([^\s()<]+)[\s)]/.exec(ahead(opener))?.[1];
    return found.markdown && !(address && isOwn(address, host));
  };
  const linked = replaceAll(text, await outsideCode(text, openers.filter(isOutside)), (opener) => {
    if (opener[0].startsWith("!")) {
      const before = opener[0].slice(0, -2);
      return `${before}${before && " "}[${text[opener.index + opener[0].length] === "]" ? "image" : ""}`;
    }
    // As text, its address is shown and linked.
    return `&lt;${opener[0].slice(1)}`;
  });
  const left = linked === text ? found : await outsideImages(linked, host);
  if (!left.markdown && !left.html) return linked;
  throw new FerruleError("denied", "The text holds an image from outside GitHub", "Write it as a plain link");
}
