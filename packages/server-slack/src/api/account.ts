import { LRUCache } from "lru-cache";
import { Client, type Method } from "./client.ts";
import { type ConversationInfo, conversationInfo } from "./conversation.ts";
import { isSlackError } from "./errors.ts";
import { Listing } from "./listing.ts";
import { type Group, type Person, toPerson } from "./person.ts";
import type { Identity, Paged, SlackChannel, SlackUser } from "./types.ts";

export interface Conversation extends ConversationInfo {
  /** The token that it was found with. */
  account: Account;
}

export function toConversation(channel: SlackChannel, account: Account, member?: true): Conversation {
  return { ...conversationInfo(channel, member), account };
}

const MINUTE = 60_000;
const TYPES = {
  public_channel: "channels:read",
  private_channel: "groups:read",
  im: "im:read",
  mpim: "mpim:read",
};

let accountsMade = 0;

/** One token, and the caches of what it has fetched. */
export class Account extends Client {
  /** Keeps its entries apart in the caches that all accounts share. */
  readonly cacheKey = ++accountsMade;
  #identity: Promise<Identity> | undefined;
  #types = Object.keys(TYPES);

  identity(): Promise<Identity> {
    this.#identity ??= this.call<Identity & Paged>("auth.test").then(
      (answer) => ({ ...answer, scopes: answer.response_metadata?.scopes }),
      (error) => {
        this.#identity = undefined;
        throw error;
      },
    );
    return this.#identity;
  }

  async has(scope: string): Promise<boolean> {
    return (await this.identity()).scopes?.includes(scope) ?? true;
  }

  /** The scopes that the token lacks for listing its conversations. Known once `own` has been listed. */
  get missingListScopes(): string[] {
    return Object.entries(TYPES).flatMap(([type, scope]) => (this.#types.includes(type) ? [] : scope));
  }

  /** The conversations that this token's owner is in. */
  readonly own = new Listing(5 * MINUTE, async (cursor) => {
    const list = () =>
      this.#conversations("users.conversations", { cursor, types: this.#types.join() }, true);
    try {
      return await list();
    } catch (error) {
      if (!isSlackError(error, "missing_scope")) throw error;
      // One missing scope fails the whole list, so ask for the kinds that the token may see.
      const { scopes = [] } = await this.identity();
      const allowed = Object.entries(TYPES).filter(([, scope]) => scopes.includes(scope));
      if (allowed.length === 0) throw error;
      this.#types = allowed.map(([type]) => type);
      return list();
    }
  });

  readonly publicChannels = new Listing(30 * MINUTE, (cursor) =>
    this.#conversations("conversations.list", { cursor, types: "public_channel", exclude_archived: true }),
  );

  readonly people = new Listing(60 * MINUTE, async (cursor) => {
    const [identity, answer] = await Promise.all([
      this.identity(),
      this.call<{ members?: SlackUser[] } & Paged>("users.list", { cursor, limit: 1000 }),
    ]);
    const items = (answer.members ?? []).map((user) => toPerson(user, identity));
    return { items, next: answer.response_metadata?.next_cursor };
  });

  readonly groups = new Listing(30 * MINUTE, async () => {
    const answer = await this.call<{ usergroups?: Group[] }>("usergroups.list", {
      include_count: true,
      include_users: true,
    });
    return { items: answer.usergroups ?? [] };
  });

  readonly #people = lookupCache<Person>(5000, 60 * MINUTE);
  readonly #channels = lookupCache<Conversation>(2000, 5 * MINUTE);

  readonly #apps = lookupCache<string>(500, 60 * MINUTE);

  appName(id: string): Promise<string> {
    return cached(
      this.#apps,
      id,
      async () => (await this.call<{ bot?: { name?: string } }>("bots.info", { bot: id })).bot?.name ?? id,
    );
  }

  person(id: string): Promise<Person> {
    return cached(this.#people, id, () => this.lookUpPerson("users.info", { user: id }));
  }

  async lookUpPerson(method: Method, args: Record<string, string>): Promise<Person> {
    const [identity, { user }] = await Promise.all([
      this.identity(),
      this.call<{ user: SlackUser }>(method, args),
    ]);
    return toPerson(user, identity);
  }

  conversation(id: string, { fresh = false } = {}): Promise<Conversation> {
    if (fresh) this.#channels.delete(id);
    return cached(this.#channels, id, async () => {
      const { channel } = await this.call<{ channel: SlackChannel }>("conversations.info", { channel: id });
      return toConversation(channel, this);
    });
  }

  forgetChannels(): void {
    this.own.forget();
    this.publicChannels.forget();
  }

  async #conversations(method: Method, args: object, member?: true) {
    const answer = await this.call<{ channels?: SlackChannel[] } & Paged>(method, { ...args, limit: 999 });
    const items = (answer.channels ?? []).map((channel) => toConversation(channel, this, member));
    return { items, next: answer.response_metadata?.next_cursor };
  }
}

/** Callers that ask at the same time share one request. A failure is not kept. */
function cached<T>(cache: LRUCache<string, Promise<T>>, key: string, load: () => Promise<T>): Promise<T> {
  let answer = cache.get(key);
  if (!answer) {
    answer = load();
    cache.set(key, answer);
    answer.catch(() => cache.delete(key));
  }
  return answer;
}

/** Counts by size, since `max` would reserve room for every entry at once, for each caller of a team. */
function lookupCache<T>(entries: number, ttl: number) {
  return new LRUCache<string, Promise<T>>({ maxSize: entries, sizeCalculation: () => 1, ttl });
}
