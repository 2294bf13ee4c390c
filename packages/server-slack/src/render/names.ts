import { isSlackError, isTemporary, reportFailure } from "../api/errors.ts";
import { type Person, shortName } from "../api/person.ts";
import type { Message } from "../api/types.ts";
import { withAnyAccount } from "../api/workspace.ts";
import type { Context } from "../define.ts";
import { conversationById } from "../directory/channels.ts";
import { personOf } from "../directory/conversation.ts";
import { isConfined, isVisible } from "../directory/policy.ts";

/** What rendering needs to know beyond the message. */
export interface Lookup {
  /** The name of a person, channel or group. */
  name(id: string): string | undefined;
  /** True for a conversation that is not known to be within `--channel`. */
  hides(id: string): boolean;
  dateTime(instant: number): string;
}

export const REACTION_NAMES = 3;
export const HUDDLE_NAMES = 10;

/** Writes the names of the first few people, and counts the others. */
export function listNames(ids: readonly string[], most: number, lookup: Lookup): string {
  const names = ids.slice(0, most).map((id) => lookup.name(id) ?? id);
  return names.join(", ") + (ids.length > most ? ` and ${ids.length - most} more` : "");
}

const MENTION = /(?:<[@#]|<!subteam\^|"(?:user|channel|usergroup)_id":")([UWCDGS][A-Z0-9]{2,20})\b/g;

export function mentionedIds({ text, blocks, attachments }: Partial<Message>): string[] {
  return Array.from(JSON.stringify([text, blocks, attachments]).matchAll(MENTION), ([, id = ""]) => id);
}

/** The names behind the ids in one reply, fetched together and only for what is about to be shown. */
export class Names {
  readonly #context: Context;
  readonly #asked = new Map<string, Promise<void>>();
  readonly #names = new Map<string, string>();
  readonly #people = new Map<string, Person>();

  constructor(context: Context) {
    this.#context = context;
  }

  async load(messages: readonly Partial<Message>[]): Promise<void> {
    const ids = messages.flatMap((message) => {
      const { user, username, bot_id, bot_profile, reactions = [], room } = message;
      return [
        // A webhook's message has nothing but its app's id.
        user || (username || bot_profile?.name ? undefined : bot_id),
        ...(message.reply_users ?? []),
        ...reactions.flatMap(({ users = [] }) => users.slice(0, REACTION_NAMES)),
        ...(room?.participant_history?.slice(0, HUDDLE_NAMES) ?? []),
        ...mentionedIds(message),
      ];
    });
    await this.loadIds(ids);
  }

  async loadIds(ids: readonly (string | undefined)[]): Promise<void> {
    await Promise.all([...new Set(ids)].map((id) => id && this.#ask(id)));
  }

  name(id: string): string | undefined {
    return this.#people.get(id)?.name ?? this.#names.get(id);
  }

  hides(id: string): boolean {
    return isConfined(this.#context) && !this.#names.has(id);
  }

  person(id: string | undefined): Person | undefined {
    return this.#people.get(id ?? "");
  }

  #ask(id: string): Promise<void> {
    const asked =
      this.#asked.get(id) ??
      this.#fetch(id).catch((error) => {
        // A deleted person or a private channel has no name for anyone.
        if (isTemporary(error) || isSlackError(error, "missing_scope"))
          reportFailure(this.#context, "the names behind some ids", error);
      });
    this.#asked.set(id, asked);
    return asked;
  }

  async #fetch(id: string): Promise<void> {
    const context = this.#context;
    if (/^[UW]/.test(id)) this.#people.set(id, await personOf(context, id));
    else if (/^[CDG]/.test(id)) {
      const channel = await conversationById(context, id);
      if (await isVisible(context, channel)) this.#names.set(id, channel.name || id);
    } else if (id.startsWith("B")) {
      this.#names.set(id, await withAnyAccount(context, (account) => account.appName(id)));
    } else if (id.startsWith("S")) {
      const group = (await groupsOf(context)).find((item) => item.id === id);
      if (group) this.#names.set(id, shortName(group.handle || group.name || id));
    }
  }
}

export function groupsOf(context: Context) {
  return withAnyAccount(context, async (account) => {
    const { items, gap } = await account.groups.get();
    if (gap) throw gap;
    return items;
  });
}
