import type { MarkdownToken } from "@ferrule/core/text";

export type Style = Partial<Record<"bold" | "italic" | "strike" | "code", true>>;

/** An element of Slack's rich text. Slack looks for no markup inside one, so text stays text. */
export type Inline = { style?: Style | undefined } & (
  | { type: "text"; text: string }
  | { type: "link"; url: string; text: string }
  | { type: "user"; user_id: string }
  | { type: "channel"; channel_id: string }
  // Only an edit has these two, and only if the message had them.
  | { type: "usergroup"; usergroup_id: string }
  | { type: "broadcast"; range: string }
  | { type: "emoji"; name: string }
);

export interface InlineOptions {
  /** Splits prose into text and mentions. */
  mentions(text: string): Inline[];
  /** Whether an address may be a link. Any other is written as code, which Slack does not fetch. */
  isLive(url: string): boolean;
}

/** `:tada:` and `:tada::+1:`, but not `10:30:45` or `Vec::new::<u8>`. */
const EMOJIS =
  /(?<![\p{L}\p{N}:])((?::(?:(?=[\d_-]{0,60}[a-z])[a-z\d_+-]{1,60}|[+-]1|100):){1,50})(?![\p{L}\p{N}:])/u;
const STYLES: Readonly<Record<string, keyof Style>> = { strong: "bold", em: "italic", s: "strike" };

export const plain = (text: string, style?: Style): Inline => ({ type: "text", text, style });

export function inlines(tokens: readonly MarkdownToken[], options: InlineOptions, outer?: Style): Inline[] {
  const result: Inline[] = [];
  const styles = [outer];
  let prose = "";
  const flush = (...after: Inline[]) => {
    const text = prose.replace(/<br ?\/?>|(?<! ) {2,}\n/gi, "\n");
    result.push(...fromProse(text, options).map((item) => ({ ...item, style: styles.at(-1) })), ...after);
    prose = "";
  };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index] as MarkdownToken;
    const { type, content } = token;
    const [style, mark] = [styles.at(-1), STYLES[token.tag]];
    if (mark) {
      flush();
      if (token.nesting > 0) styles.push({ ...style, [mark]: true });
      else styles.pop();
    } else if (type === "link_open") {
      const start = index;
      while (tokens[index]?.type !== "link_close") index++;
      const label = labelOf(tokens.slice(start, index));
      // The parser takes any name with a known ending, such as main.py, for an address.
      if (token.markup === "linkify" && !/^www\.|^\w+:|^[^/]*@/i.test(label)) prose += label;
      else flush(...link(String(token.attrGet("href")), label, options, style));
    } else if (type === "image")
      flush(...link(String(token.attrGet("src")), labelOf([token]), options, style));
    else if (type === "code_inline") flush(plain(content, { ...style, code: true }));
    else if (type === "text_special") flush(plain(content, style));
    else prose += type === "hardbreak" ? "\n" : content;
  }
  flush();
  return result;
}

function labelOf(tokens: readonly MarkdownToken[]): string {
  return tokens.map(({ children, content }) => (children ? labelOf(children) : content)).join("");
}

function fromProse(prose: string, options: InlineOptions): Inline[] {
  return prose.split(EMOJIS).flatMap((part, index): Inline[] => {
    if (index % 2 === 0) return part ? options.mentions(part) : [];
    // A skin tone is part of the name before it.
    return part
      .slice(1, -1)
      .split(/::(?!skin-tone-)/)
      .map((name) => ({ type: "emoji", name }));
  });
}

/** An image becomes a link to it, since Slack would fetch an image. */
function link(url: string, label: string, options: InlineOptions, style?: Style): Inline[] {
  // `handlers[0]()` is code, not a link.
  if (!url) return [plain(`[${label}]()`, style)];
  const text = label || url;
  if (options.isLive(url)) return [{ type: "link", url, text, style }];
  const address = plain(url.endsWith(text) ? text : url, { ...style, code: true });
  return url.endsWith(text) ? [address] : [plain(`${text} (`, style), address, plain(")", style)];
}
