import { FerruleError } from "@ferrule/core";
import type { Token, Tokens } from "marked";

const MAX_NESTING = 30;
const SLACK_LINK = /^<((?:https?:\/\/|mailto:)[^\s<>|]+)\|([^<>\n]+)>/;
const PARSE_MS = 1000;

export async function parseMarkdown(markdown: string): Promise<Token[]> {
  const { Lexer, Tokenizer } = await import("marked");
  const lower = markdown.toLowerCase();
  class ForSlack extends Tokenizer {
    /** Slack shows no HTML, so a line that starts with a tag is prose like any other. */
    override html() {
      return undefined;
    }

    /** Slack's own form of a link, `<https://example.com|label>`, which models often write. */
    override autolink(source: string): Tokens.Link | undefined {
      const [raw = "", href, text = ""] = SLACK_LINK.exec(source) ?? [];
      if (!href) return super.autolink(source);
      return { type: "link", raw, href, text, tokens: [{ type: "text", raw: text, text }] };
    }

    /** `[1]: https://…` would vanish, which is right only if a link uses it. */
    override def(source: string) {
      const token = super.def(source);
      const label = `[${token?.tag}]`;
      return token && lower.indexOf(label) !== lower.lastIndexOf(label) ? token : undefined;
    }
  }
  const parse = () => Lexer.lex(markdown.replace(/^\ufeff/, ""), { gfm: true, tokenizer: new ForSlack() });
  try {
    // Thousands of unmatched marks take the parser quadratic time, and only a script can be stopped.
    const vm = process.getBuiltinModule("node:vm");
    const tokens: Token[] = vm.runInNewContext("parse()", { parse }, { timeout: PARSE_MS });
    if (!isDeeperThan(MAX_NESTING, tokens)) return tokens;
  } catch {
    // Out of time or out of stack: the same answer.
  }
  const fix = "Put it in a code block, or attach it as a file";
  throw new FerruleError("too_large", "The Markdown has too many nested or unmatched marks", fix);
}

function isDeeperThan(levels: number, tokens: readonly Token[]): boolean {
  return tokens.some((token) => {
    if (token.type === "list") return isDeeperThan(levels, token.items);
    return "tokens" in token && (levels === 0 || isDeeperThan(levels - 1, token.tokens ?? []));
  });
}
