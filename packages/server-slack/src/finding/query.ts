import { fold, PERSON_ID } from "../api/person.ts";
import type { Context } from "../define.ts";
import { everyone, hasFirstName, onlyMatch } from "../directory/people.ts";
import { joined } from "../render/nodes.ts";

const WORD = String.raw`[\p{L}\p{N}][\p{L}\p{M}\p{N}_.'’-]*`;
/**
 * A quoted phrase, which is skipped, or a person: `from:"ana silva"`, `from:@Ana Silva`, `with:Ana` or `@Ana Silva`.
 * Slack itself understands a handle, which is in lower case.
 */
const PERSON = new RegExp(
  String.raw`(?<=^|\s|-)(?:((?:from|to|with):@?|in:@|@)(?:"@?([^"]+)"|(?=[\p{Lu}\p{Lo}])(${WORD}(?: ${WORD}(?![^\s])){0,3})(?: \((?:external|app)\))?(?![^\s]))|"[^"]*")`,
  "gu",
);

/** Replaces people's names in a query with `<@id>`, since Slack would take a surname for a word to search. */
export async function withPersonIds(context: Context, query: string): Promise<string> {
  let [result, done] = ["", 0];
  for (const { 0: whole, 1: prefix, 2: quoted, 3: phrase, index } of query.matchAll(PERSON)) {
    if (!prefix) continue;
    const words = quoted ? [quoted] : (phrase ?? "").split(" ");
    const { id, used } = await longestName(context, words, prefix !== "@");
    if (!id) continue;
    result +=
      query.slice(done, index) + joined([`${prefix.replace("@", "")}<@${id}>`, ...words.slice(used)], " ");
    done = index + whole.length;
  }
  return result + query.slice(done);
}

async function longestName(context: Context, words: readonly string[], isRequired: boolean) {
  const [first = ""] = words;
  if (PERSON_ID.test(first)) return { id: first, used: 1 };
  const listed = await everyone(context);
  for (let used = words.length; used > 0; used--) {
    const name = words.slice(0, used).join(" ");
    // People who have left still have messages, and a search can do no harm to a namesake.
    const exact = listed.items.filter(({ keys }) => keys.includes(fold(name)));
    const found =
      exact.length > 0 || used > 1
        ? exact
        : listed.items.filter((person) => hasFirstName(person, fold(name)));
    if (found.length > 0) return { id: onlyMatch(found, name, listed).id, used };
  }
  return { id: isRequired ? onlyMatch([], words.join(" "), listed).id : undefined, used: 0 };
}
