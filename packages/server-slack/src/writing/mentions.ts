import { isFerruleError } from "@ferrule/core";
import type { Listed } from "../api/listing.ts";
import type { Workspace } from "../api/workspace.ts";
import { allConversations, ownConversations } from "../directory/channels.ts";
import { everyone, identified, named } from "../directory/people.ts";
import { introduce, PERSON_ID, type Person } from "../directory/person.ts";
import { onlyVisible } from "../directory/policy.ts";
import { type Inline, plain } from "./inline.ts";

const WORD = String.raw`[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_.'’-]{0,78}[\p{L}\p{M}\p{N}_])?`;
/** `@ana`, `@Ana Silva`, `<@U0123>` and `#general`, but not `a@b.c`, `@types/node` or `#12`. */
const MENTION = new RegExp(
  String.raw`<@([UW][A-Z0-9]{8,20})>|(?<![\p{L}\p{N}_/@#&])(?:@(?!${WORD}[/@])(${WORD}(?: ${WORD}){0,3})|#(?!\d+\b)([\p{L}\p{M}\p{N}_-]{1,80}))`,
  "gu",
);
const EVERYONE = /^(?:here|channel|everyone|all|group)$/i;
const MAX_MENTIONS = 50;

/** `Ana Silva's idea`, `Ana Silva's`, `Ana Silva`, `Ana`: the longest that is someone's name wins. */
function candidates(phrase: string): string[] {
  const words = phrase.split(" ");
  if (EVERYONE.test(words[0] ?? "")) return [];
  return words.flatMap((_, index) => {
    const name = words.slice(0, words.length - index).join(" ");
    return /['’]s$/.test(name) ? [name, name.slice(0, -2)] : name;
  });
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
      const [whole, id, phrase = id, channel] = match;
      const { element, length = whole.length } = channel
        ? this.#channel(channel)
        : this.#person(phrase ?? "");
      if (!element) continue;
      elements.push(plain(text.slice(done, match.index)), element);
      done = match.index + (id ? whole.length : length);
    }
    return [...elements, plain(text.slice(done))].filter((item) => item.type !== "text" || item.text);
  };

  #channel(name: string): { element?: Inline; length?: number } {
    this.#channelNames.add(name.normalize().toLowerCase());
    const id = this.#channels.get(name.normalize().toLowerCase());
    return id ? { element: { type: "channel", channel_id: id } } : {};
  }

  #person(phrase: string): { element?: Inline; length?: number } {
    this.#phrases.add(phrase);
    const found = this.#found.get(phrase);
    if (!found) {
      this.unmatched.add(`@${phrase.split(" ")[0]}`);
      return {};
    }
    this.people.set(found.person.id, introduce(found.person));
    return { element: { type: "user", user_id: found.person.id }, length: found.name.length + 1 };
  }

  async lookUp(workspace: Workspace): Promise<void> {
    this.unmatched.clear();
    await Promise.all([this.#lookUpPeople(workspace), this.#lookUpChannels(workspace)]);
  }

  async #lookUpPeople(workspace: Workspace): Promise<void> {
    const started = performance.now();
    let directory: Promise<Listed<Person>> | undefined;
    let newer: typeof directory;
    const lookUp = async (phrase: string) => {
      const names = candidates(phrase);
      const first = phrase.split(" ")[0] ?? "";
      if (names.length === 0) return undefined;
      if (PERSON_ID.test(first) && /\d/.test(first)) {
        const person = await identified(workspace, first).catch((error) =>
          isFerruleError(error, "not_found") ? undefined : Promise.reject(error),
        );
        return person && { name: first, person };
      }
      directory ??= everyone(workspace);
      let listed = await directory;
      if (!listed.gap && !names.some((name) => named(listed, name).length > 0)) {
        newer ??= everyone(workspace, started);
        listed = await newer;
      }
      const name = names.find((item) => named(listed, item).length > 0) ?? "";
      const [person, namesake] = named(listed, name);
      // `@Ana Souza` must not reach the person whose handle is `ana`.
      const isCutShort =
        /^\p{Lu}/u.test(name) && /^ \p{Lu}\p{Ll}/u.test(phrase.slice(name.length)) && !name.includes(" ");
      return person && !namesake && !isCutShort ? { name, person } : undefined;
    };
    const phrases = [...this.#phrases].slice(0, MAX_MENTIONS);
    for (const [index, found] of (await Promise.all(phrases.map(lookUp))).entries()) {
      if (found) this.#found.set(phrases[index] as string, found);
    }
  }

  async #lookUpChannels(workspace: Workspace): Promise<void> {
    for (const list of [ownConversations, allConversations]) {
      if (this.#channels.size === this.#channelNames.size) return;
      const channels = (await list(workspace)).items.filter(
        ({ kind, name }) => kind === "channel" && this.#channelNames.has(name.normalize()),
      );
      for (const { name, id } of await onlyVisible(workspace, channels))
        this.#channels.set(name.normalize(), id);
    }
  }
}
