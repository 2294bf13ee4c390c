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

const MENTION = /(?:<[@#]|<!subteam\^|"(?:user|channel|usergroup)_id":")([UWCDGS][A-Z0-9]{2,20})\b/g;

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
    const ids = messages.flatMap(
      ({ user, username, bot_id, bot_profile, reply_users = [], text, blocks, attachments }) => [
        // A webhook's message has nothing but its app's id.
        user || (username || bot_profile?.name ? undefined : bot_id),
        ...reply_users,
        ...Array.from(JSON.stringify([text, blocks, attachments]).matchAll(MENTION), (match) => match[1]),
      ],
    );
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
