import { FerruleError } from "@ferrule/core";
import type { Token } from "marked";

const MAX_NESTING = 30;
const TOO_NESTED = new RegExp(String.raw`^(?:[ \t]*(?:>|[-*+][ \t]|\d+[.)][ \t])){${MAX_NESTING}}`, "m");
const PARSE_MS = 1000;

export async function parseMarkdown(markdown: string): Promise<Token[]> {
  const { Lexer, Tokenizer } = await import("marked");
  const lower = markdown.toLowerCase();
  class ForSlack extends Tokenizer {
    /** Slack shows no HTML, so a line that starts with a tag is prose like any other. */
    override html() {
      return undefined;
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
    if (!TOO_NESTED.test(markdown)) return vm.runInNewContext("parse()", { parse }, { timeout: PARSE_MS });
  } catch {
    // Out of time or out of stack: the same answer.
  }
  const fix = "Put it in a code block, or attach it as a file";
  throw new FerruleError("too_large", "The Markdown has too many nested or unmatched marks", fix);
}
