import { clip } from "@ferrule/core";
import { analyse } from "../analysis/analyser.ts";
import { mapSpans, withoutMarkup } from "../formats/markdown.ts";
import type { Passage } from "../index/layout.ts";

const SENTENCE = /.{1,300}?(?:[.!?] +|[。！？]|$\n?)|.{1,200} |.{1,200}/gmu;
const RULE_OR_BLANK = /^[-=~^|: \t]*(?:\n|$)/gm;
const PLAIN_TITLE = /^(?:(?:[=~^*#-]{3,}\n)?.{1,300}\n[=~^*#-]{3,}|={1,6} .{1,300})\n/;
// Blank lines, rules, and the labels of reStructuredText.
const PLAIN_MARKUP = /^(?:[=~^-]{4,} *|\.\. _.{1,200}:|[ \t]*)(?:\n|$)/gm;
const FENCE_OR_BLANK = /^[ \t]*(?:`{3,}.*|~{3,}.*)?(?:\n|$)/gm;

/** Tables are often aligned with spaces, which would take the room of their rows. */
const withoutPadding = (prose: string) =>
  prose.replace(/^\|.*/gm, (row) => row.replace(/ {2,}\|?/g, (gap) => (gap.endsWith("|") ? " |" : gap)));

/** Gives a passage without markup, blank lines and its heading, which the hit's first line shows. */
export function readableText(body: string, { plain, heading, code = [] }: Passage): string {
  if (plain) return (heading ? body.replace(PLAIN_TITLE, "") : body).replace(PLAIN_MARKUP, "").trimEnd();
  const tidyProse = (prose: string) => withoutMarkup(withoutPadding(prose)).replace(RULE_OR_BLANK, "");
  const text = mapSpans(body, code, tidyProse, (block) => block.replace(FENCE_OR_BLANK, ""));
  return (heading ? text.replace(/^ {0,3}#{1,6} .*\n*/, "") : text).trimEnd();
}

/** Picks the sentences of a passage's text, about `length` characters of them, that hold most of the query. */
export function excerpt(
  text: string,
  passage: Passage,
  terms: ReadonlyMap<string, number>,
  length: number,
): string {
  if (text.length <= length) return columnsOf(text, text, passage, 0) + text;
  const sentences = (text.match(SENTENCE) ?? []).map((sentence) => {
    const analysed = analyse(sentence);
    return { sentence, found: [...terms.keys()].filter((term) => analysed.includes(` ${term} `)) };
  });
  const weight = (found: Iterable<string>) =>
    [...found].reduce((sum, term) => sum + (terms.get(term) ?? 0), 0);
  let best = { first: 0, end: 0, score: -1 };
  for (let first = 0; first < sentences.length; first++) {
    const found = new Set<string>();
    let [end, used, densest] = [first, 0, 0];
    for (const next of sentences.slice(first, first + length)) {
      if (end > first && used + next.sentence.length > length) break;
      for (const term of next.found) found.add(term);
      densest = Math.max(densest, weight(next.found));
      used += next.sentence.length;
      end++;
    }
    // An answer tends to follow the words that announce it, so an excerpt should start with a match.
    const opening = weight(sentences[first]?.found ?? []) / 4;
    const score = weight(found) + densest + opening;
    if (score > best.score) best = { first, end, score };
  }
  const join = (first: number) =>
    sentences
      .slice(first, best.end)
      .map(({ sentence }) => sentence)
      .join("");
  let { first } = best;
  while (first > 0 && join(first - 1).length <= length) first--;
  const shown = clip(join(first).trimEnd(), length + 300);
  const columns = columnsOf(text, shown, passage, first);
  return `${columns}${first > 0 && !columns ? "…" : ""}${shown}${best.end < sentences.length ? "…" : ""}`;
}

/** A table's rows mean little without the names of its columns. */
function columnsOf(text: string, shown: string, { columns, plain }: Passage, first: number): string {
  if (!plain && !shown.startsWith("|")) return "";
  const header = columns ?? (first > 0 ? /^\|.{1,300}$/m.exec(text)?.[0] : undefined);
  const lines = header ? withoutPadding(header).split("\n") : [];
  return lines.map((line) => (shown.includes(line) ? "" : `${line}\n`)).join("");
}
