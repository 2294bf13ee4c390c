const SAMPLE = 12;
const SAMPLES_PER_LINE = 6;
const PAGES_BEHIND = 2;
const PAGES_AHEAD = 8;
const TOP_OF_PAGE = 150;

const squeeze = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** How much of a line is on a page. The top of a page wins a tie, or a contents page would claim each heading. */
function evidence(line: string, page: string): number {
  let score = 0;
  const step = Math.max(SAMPLE, Math.ceil(line.length / SAMPLES_PER_LINE));
  for (let at = 0; at === 0 || at + SAMPLE <= line.length; at += step) {
    const sample = line.slice(at, at + SAMPLE);
    if (page.includes(sample)) score += sample.length;
  }
  const found = score > 0 ? page.indexOf(line.slice(0, 4 * SAMPLE)) : -1;
  if (found < 0) return score;
  return score + 1 + Math.max(0, 1 - found / TOP_OF_PAGE) / 2;
}

/** One way to lay the lines so far on pages: its score, and the line at which each page began, last first. */
interface Layout {
  score: number;
  turn?: { page: number; line: number; before: Layout["turn"] };
}

/**
 * Cuts Markdown into the pages whose plain text is given. The two come from different readers, which drop and
 * reorder different things, so it takes the forward-only assignment of lines to pages that agrees most.
 */
export function paginate(markdown: string, pageTexts: readonly string[]): string[] {
  const lines = markdown.split("\n");
  const pages = pageTexts.map((text, number) => ({ text: squeeze(text), number })).filter(({ text }) => text);
  const layouts: Layout[] = [{ score: 0 }];
  let best = 0;
  for (const [line, content] of lines.entries()) {
    const text = squeeze(content);
    if (!text) continue;
    const first = Math.max(0, best - PAGES_BEHIND);
    let earlier: Layout | undefined;
    let top = -1;
    for (const [offset, page] of pages.slice(first, best + PAGES_AHEAD).entries()) {
      const stay = layouts[first + offset];
      const turned = earlier && { ...earlier, turn: { page: page.number, line, before: earlier.turn } };
      const from = (turned && (!stay || turned.score >= stay.score) ? turned : stay) as Layout;
      if (stay && (!earlier || stay.score > earlier.score)) earlier = stay;
      const score = from.score + evidence(text, page.text);
      layouts[first + offset] = { ...from, score };
      if (score > top) [top, best] = [score, first + offset];
    }
  }
  const result = pageTexts.map(() => "");
  let end = lines.length;
  for (let turn = layouts[best]?.turn; turn; turn = turn.before) {
    result[turn.page] = lines.slice(turn.line, end).join("\n");
    end = turn.line;
  }
  result[pages[0]?.number ?? 0] = lines.slice(0, end).join("\n");
  return result;
}
