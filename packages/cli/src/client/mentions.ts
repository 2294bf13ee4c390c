// In order: code, which holds no mention; an escaped @; and an @ that starts a word, which an address's never does.
const TOKEN =
  /```[\s\S]*?(?:```|$)|`[^`\n]*`|(\\@)|(?<=(?:^|[\s,;，、：（])[([{"'“‘«*]{0,3})@(?:"([^"\n]+)"|([^\s"@,;，、。？！）`][^\s",;，、。？！）`]*))/g;
const CLOSING = ".:!?'”’»*]}";

/** The references that a question's @mentions make, each once, and the question with `\@` as `@`. */
export function findMentions(text: string): { mentions: string[]; question: string } {
  const mentions = new Set<string>();
  const question = text.replace(TOKEN, (token, escaped?: string, quoted?: string, bare?: string) => {
    const mention = quoted ?? (bare && withoutPunctuation(bare));
    if (mention) mentions.add(mention);
    return escaped ? "@" : token;
  });
  return { mentions: [...mentions], question };
}

/** `(see @a.md).` mentions `a.md`, but `@copy(1)` keeps its bracket. */
function withoutPunctuation(word: string): string {
  let unopened = word.split(")").length - word.split("(").length;
  let end = word.length;
  while (end > 0 && (CLOSING.includes(word[end - 1] as string) || (word[end - 1] === ")" && unopened-- > 0)))
    end--;
  return word.slice(0, end).replace(/['’]s$/, "");
}
