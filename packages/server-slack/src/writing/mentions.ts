import { FerruleError, unless } from "@ferrule/core";
import { isTemporary, reportFailure } from "../api/errors.ts";
import type { Listed } from "../api/listing.ts";
import { describePerson, fold, PERSON_ID, type Person } from "../api/person.ts";
import type { Context } from "../define.ts";
import { allConversations, ownConversations } from "../directory/channels.ts";
import { personOf } from "../directory/conversation.ts";
import { everyone, hasFirstName, named } from "../directory/people.ts";
import { onlyVisible } from "../directory/policy.ts";
import { type Inline, plain } from "./inline.ts";

const WORD = String.raw`[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_.'’-]{0,78}[\p{L}\p{M}\p{N}_])?`;
/** `@ana`, `@Ana Silva`, `#general` and Slack's own `<@U0123>` and `<#C0123>`, but not `a@b.c`, `@types/node` or `#12`. */
const MENTION = new RegExp(
  String.raw`<(?:@([UW][A-Z0-9]{8,20})|#([CG][A-Z0-9]{8,20}))(?:\|[^<>\n]{0,80})?>|(?<![\p{L}\p{N}_/@#&])(?:@(?!${WORD}[/@])(${WORD}(?: ${WORD}){0,3})|#(?!\d+(?![\p{L}\p{N}_-]))([\p{L}\p{M}\p{N}_-]{1,80}))`,
  "gu",
);
const EVERYONE = /^(?:here|channel|everyone|all|group)$/i;
const MAX_MENTIONS = 200;

const firstWord = (phrase: string) => phrase.split(" ", 1).join();

/** `Ana Silva's idea`, `Ana Silva's`, `Ana Silva`, `Ana`: the longest that is someone's name wins. */
function candidates(phrase: string): string[] {
  const words = phrase.split(" ");
  return words.flatMap((_, index) => {
    const name = words.slice(0, words.length - index).join(" ");
    return /['’]s$/.test(name) ? [name, name.slice(0, -2)] : name;
  });
}

const hasSurnameAfter = (phrase: string, name: string) =>
  /^\p{Lu}/u.test(name) && /^ \p{Lu}\p{Ll}/u.test(phrase.slice(name.length));

function matchPerson(phrase: string, listed: Listed<Person>): { name: string; person: Person } | undefined {
  const byFirstName = (key: string) =>
    listed.gap ? [] : listed.items.filter((person) => !person.deactivated && hasFirstName(person, key));
  for (const name of candidates(phrase)) {
    const isOneWord = !name.includes(" ");
    // `@Ana Souza` must not mention Ana Silva, even if she is the only Ana.
    if (isOneWord && hasSurnameAfter(phrase, name)) return undefined;
    const exact = named(listed, name);
    const [person, namesake] = exact.length === 0 && isOneWord ? byFirstName(fold(name)) : exact;
    if (person) return namesake ? undefined : { name, person };
  }
  return undefined;
}

/** Among a few people only a handle counts, since any other name may have a namesake in the directory. */
function matchAuthor(phrase: string, authors: readonly Person[]) {
  const name = firstWord(phrase).replace(/['’]s$/, "");
  const [person, namesake] = named({ items: authors }, name);
  return person?.handle === name && !namesake && !hasSurnameAfter(phrase, name)
    ? { name, person }
    : undefined;
}

/** Finds the mentions in prose. `split` is run once to collect names, and again after `lookUp`. */
export class Mentions {
  readonly people = new Map<string, string>();
  /** Names that were left as text. */
  readonly unmatched = new Set<string>();
  readonly #phrases = new Set<string>();
  readonly #channelNames = new Set<string>();
  readonly #found = new Map<string, { name: string; person: Person }>();
  readonly #channels = new Map<string, string>();

  split = (text: string): Inline[] => {
    const elements: Inline[] = [];
    let done = 0;
    for (const match of text.matchAll(MENTION)) {
      const [whole, id, channelId, phrase = id, channel] = match;
      const { element, length = whole.length } = phrase
        ? this.#person(phrase)
        : this.#channel(channel, channelId);
      if (!element) continue;
      elements.push(plain(text.slice(done, match.index)), element);
      done = match.index + (id ? whole.length : length);
    }
    return [...elements, plain(text.slice(done))].filter((item) => item.type !== "text" || item.text);
  };

  #channel(name = "", givenId?: string): { element?: Inline; length?: number } {
    const key = name.normalize().toLowerCase();
    if (!givenId) this.#channelNames.add(key);
    const id = givenId ?? this.#channels.get(key);
    return id ? { element: { type: "channel", channel_id: id } } : {};
  }

  #person(phrase: string): { element?: Inline; length?: number } {
    this.#phrases.add(phrase);
    const found = this.#found.get(phrase);
    if (!found) {
      this.unmatched.add(`@${firstWord(phrase)}`);
      return {};
    }
    this.people.set(found.person.id, describePerson(found.person));
    return { element: { type: "user", user_id: found.person.id }, length: found.name.length + 1 };
  }

  async lookUp(context: Context, authors: () => Promise<Person[]>): Promise<void> {
    this.unmatched.clear();
    await Promise.all([this.#lookUpPeople(context, authors), this.#lookUpChannels(context)]);
  }

  async #lookUpPeople(context: Context, authors: () => Promise<Person[]>): Promise<void> {
    const started = performance.now();
    const phrases = [...this.#phrases].filter((phrase) => !EVERYONE.test(firstWord(phrase)));
    if (phrases.length > MAX_MENTIONS) {
      const what = `The text has more than ${MAX_MENTIONS} @names`;
      throw new FerruleError(
        "too_large",
        what,
        "Put those that are not people in `code`, or post it in parts",
      );
    }
    const byId = phrases.filter((phrase) => PERSON_ID.test(firstWord(phrase)));
    await Promise.all(
      byId.map(async (phrase) => {
        const name = firstWord(phrase);
        const person = await unless(personOf(context, name), "not_found");
        if (person) this.#found.set(phrase, { name, person });
      }),
    );
    const byName = phrases.filter((phrase) => !byId.includes(phrase));
    // A handle usually means someone in the conversation, and then the directory is not needed.
    const near = byName.length > 0 ? await authors() : [];
    for (const phrase of byName) {
      const found = matchAuthor(phrase, near);
      if (found) this.#found.set(phrase, found);
    }
    for (const newerThan of [undefined, started]) {
      const open = byName.filter((phrase) => !this.#found.has(phrase));
      if (open.length === 0) return;
      const listed = await everyone(context, newerThan);
      for (const phrase of open) {
        const found = matchPerson(phrase, listed);
        if (found) this.#found.set(phrase, found);
        else if (isTemporary(listed.gap)) {
          // Sent now, the message would notify nobody, and an edit cannot make up for that.
          const what = `Nothing was sent, since @${firstWord(phrase)} could not be looked up: ${listed.gap.what}`;
          throw new FerruleError(listed.gap.kind, what, `${listed.gap.fix}, or mention them by id, as @U…`);
        }
      }
      if (listed.gap) return;
    }
  }

  async #lookUpChannels(context: Context): Promise<void> {
    for (const list of [ownConversations, allConversations]) {
      if (this.#channels.size === this.#channelNames.size) return;
      const { items, gap } = await list(context);
      const channels = items.filter(
        ({ kind, name }) => kind === "channel" && this.#channelNames.has(name.normalize()),
      );
      for (const { name, id } of await onlyVisible(context, channels))
        this.#channels.set(name.normalize(), id);
      if (gap && list === allConversations && this.#channels.size < this.#channelNames.size)
        reportFailure(context, "links for some #names", gap);
    }
  }
}
