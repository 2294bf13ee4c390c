import type { MarkedToken, Token } from "marked";

export type Style = Partial<Record<"bold" | "italic" | "strike" | "code", true>>;

/** An element of Slack's rich text. Slack looks for no markup inside one, so text stays text. */
export type Inline = { style?: Style | undefined } & (
  | { type: "text"; text: string }
  | { type: "link"; url: string; text: string }
  | { type: "user"; user_id: string }
  | { type: "channel"; channel_id: string }
  | { type: "emoji"; name: string }
);

export interface Linker {
  /** Splits prose into text and mentions. */
  mentions(text: string): Inline[];
  /** False where Slack cannot be told not to fetch a link. */
  links: boolean;
}

/** `:tada:` and `:tada::+1:`, but not `10:30:45` or `Vec::new::<u8>`. */
const EMOJIS =
  /(?<![\p{L}\p{N}:])((?::(?:(?=[\d_-]{0,60}[a-z])[a-z\d_+-]{1,60}|[+-]1|100):){1,50})(?![\p{L}\p{N}:])/u;
const SAFE_URL = /^(?:https?:\/\/|mailto:|tel:)[^\s<>|]+$/i;

export const plain = (text: string, style?: Style): Inline => ({ type: "text", text, style });

export function inlines(tokens: readonly Token[], linker: Linker, style?: Style): Inline[] {
  const result: Inline[] = [];
  let prose = "";
  const flush = (...after: Inline[]) => {
    result.push(...fromProse(prose, linker).map((item) => ({ ...item, style })), ...after);
    prose = "";
  };
  for (const token of tokens as MarkedToken[]) {
    // Markdown would make __init__ a bold "init".
    if (/^__[a-z_]+__$/.test(token.raw)) prose += token.raw;
    else if (token.type === "strong" || token.type === "em" || token.type === "del") {
      const name = ({ strong: "bold", em: "italic", del: "strike" } as const)[token.type];
      flush(...inlines(token.tokens, linker, { ...style, [name]: true }));
    } else if (token.type === "codespan") flush(plain(token.text, { ...style, code: true }));
    else if (token.type === "escape") flush(plain(token.text, style));
    else if (token.type === "link" || token.type === "image") flush(...link(token, linker, style));
    else if (token.type === "text" && token.tokens) flush(...inlines(token.tokens, linker, style));
    else if (token.type === "br" || /^<br ?\/?>$/i.test(token.raw)) prose += "\n";
    else if (token.type !== "checkbox") prose += token.raw;
  }
  flush();
  return result;
}

function fromProse(prose: string, linker: Linker): Inline[] {
  return prose.split(EMOJIS).flatMap((part, index): Inline[] => {
    if (index % 2 === 0) return part ? linker.mentions(part) : [];
    // A skin tone is part of the name before it.
    return part
      .slice(1, -1)
      .split(/::(?!skin-tone-)/)
      .map((name) => ({ type: "emoji", name }));
  });
}

/** An image becomes a link to it, since Slack would fetch an image. */
function link(
  token: Extract<MarkedToken, { href: string; text: string }>,
  linker: Linker,
  style?: Style,
): Inline[] {
  const { href: url, raw } = token;
  if (!SAFE_URL.test(url)) return [plain(raw, style)];
  const label = inlines(token.tokens ?? [], { links: true, mentions: (text) => [plain(text)] });
  const text =
    label.map((item) => ("text" in item ? item.text : "name" in item ? `:${item.name}:` : "")).join("") ||
    url;
  if (linker.links) return [{ type: "link", url, text, style }];
  const address = plain(url.endsWith(text) ? text : url, { ...style, code: true });
  return url.endsWith(text) ? [address] : [plain(`${text} (`, style), address, plain(")", style)];
}
