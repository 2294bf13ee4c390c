import { FerruleError, z } from "@ferrule/core";
import type { Context } from "../define.ts";
import { joined } from "../render/nodes.ts";
import { recentAuthors } from "./authors.ts";
import type { WriteTarget } from "./destination.ts";
import { type Draft, layOut } from "./layout.ts";
import { toPieces } from "./markdown.ts";
import { Mentions } from "./mentions.ts";
import type { Original } from "./original.ts";
import { parseMarkdown } from "./parse.ts";

const MAX_MESSAGES = 10;

export const markdownText = z.string().max(40_000, "is over 40,000 characters; attach it as a file");

export interface Composed {
  /** Lays the text out as messages, with links where `isLive` allows them. */
  drafts(isLive: (url: string) => boolean): Draft[];
  /** The addresses in the text. */
  urls: ReadonlySet<string>;
  /** Who is mentioned, for the person who approves and for the reply. */
  mentioned: string;
  /** What stayed text although it looks like a mention. */
  unmatched: string;
}

export async function compose(
  context: Context,
  destination: Promise<WriteTarget>,
  markdown: string,
  original?: Original,
): Promise<Composed> {
  const parsed = parseMarkdown(markdown);
  const mentions = new Mentions();
  const piecesWith = (isLive: (url: string) => boolean) => {
    const options = { mentions: mentions.split, isLive };
    return toPieces(parsed, original?.keeping(options) ?? options);
  };
  const urls = new Set<string>();
  const collect = () => piecesWith((url) => !!urls.add(url));
  // The first pass finds the names to look up, and the second what became of them.
  collect();
  await mentions.lookUp(context, async () => recentAuthors(context, await destination));
  collect();
  const list = (names: Iterable<string>) => joined([...names], ", ");
  return {
    drafts(isLive) {
      const drafts = layOut(piecesWith(isLive));
      if (drafts.length <= MAX_MESSAGES) return drafts;
      const what = `The text needs ${drafts.length} messages, over the limit of ${MAX_MESSAGES}`;
      throw new FerruleError("too_large", what, "Attach it as a file");
    },
    urls,
    mentioned: mentions.people.size > 0 ? `Mentions ${list(mentions.people.values())}.` : "",
    unmatched:
      mentions.unmatched.size > 0
        ? `Left as text, not being exactly one person: ${list(mentions.unmatched)}.`
        : "",
  };
}
