import { FerruleError, z } from "@ferrule/core";
import type { Context } from "../define.ts";
import { joined } from "../render/nodes.ts";
import { recentAuthors } from "./authors.ts";
import type { WriteTarget } from "./destination.ts";
import { type Draft, layOut } from "./layout.ts";
import { toPieces } from "./markdown.ts";
import { Mentions } from "./mentions.ts";
import { parseMarkdown } from "./parse.ts";

const MAX_MESSAGES = 10;

export const markdownText = z.string().max(40_000, "is over 40,000 characters; attach it as a file");

export interface Composed {
  drafts: Draft[];
  /** Who is mentioned, for the person who approves and for the reply. */
  mentioned: string;
  /** What stayed text although it looks like a mention. */
  unmatched: string;
}

export async function compose(
  context: Context,
  destination: Promise<WriteTarget>,
  markdown: string,
  { links }: { links: boolean },
): Promise<Composed> {
  const tokens = parseMarkdown(markdown);
  const mentions = new Mentions();
  const options = { mentions: mentions.split, links };
  toPieces(tokens, options);
  await mentions.lookUp(context, async () => recentAuthors(context, await destination));
  const drafts = layOut(toPieces(tokens, options));
  if (drafts.length > MAX_MESSAGES) {
    const what = `The text needs ${drafts.length} messages, over the limit of ${MAX_MESSAGES}`;
    throw new FerruleError("too_large", what, "Attach it as a file");
  }
  const list = (names: Iterable<string>) => joined([...names], ", ");
  return {
    drafts,
    mentioned: mentions.people.size > 0 ? `Mentions ${list(mentions.people.values())}.` : "",
    unmatched:
      mentions.unmatched.size > 0
        ? `Left as text, not being exactly one person: ${list(mentions.unmatched)}.`
        : "",
  };
}
