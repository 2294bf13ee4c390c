import type { Conversation } from "../api/account.ts";
import { byTime, isReply, microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import { hasRepliesSince, isJoinOrLeave } from "../reading/items.ts";
import { mentionedIds } from "../render/names.ts";

/** Whose inbox it is, and from when. Times are in microseconds. */
export interface InboxOwner {
  id: string;
  /** The user groups that they are in. */
  groups: readonly string[];
  since: number;
}

/** What is known of one conversation: first from search, then from its history and threads. */
export class News {
  readonly conversation: Conversation;
  /** Unknown until `conversations.info` has been asked, and for a bot. */
  lastRead: number | undefined;
  /** Whether the history has been fetched, and whether Slack has older messages than those. */
  history: { oldest: number; isCut: boolean } | undefined;
  readonly #owner: InboxOwner;
  readonly #messages = new Map<string, Message>();

  constructor(conversation: Conversation, owner: InboxOwner) {
    this.conversation = conversation;
    this.#owner = owner;
  }

  add(messages: readonly Message[]): void {
    for (const message of messages) if (!isJoinOrLeave(message)) this.#messages.set(message.ts, message);
  }

  get isDm(): boolean {
    return this.conversation.kind !== "channel";
  }

  /** Oldest first. */
  get messages(): Message[] {
    return [...this.#messages.values()].sort(byTime);
  }

  /** What others wrote in the period. */
  get incoming(): Message[] {
    return this.messages.filter((message) => this.isIncoming(message));
  }

  isMine({ user }: Message): boolean {
    return user === this.#owner.id;
  }

  isInPeriod({ ts }: Message): boolean {
    return microsOf(ts) >= this.#owner.since;
  }

  isIncoming(message: Message): boolean {
    return !this.isMine(message) && this.isInPeriod(message);
  }

  /** Tests whether a message is new, and mentions the owner or one of their groups. */
  isMention(message: Message): boolean {
    const { id, groups } = this.#owner;
    return (
      this.isIncoming(message) &&
      mentionedIds(message).some((other) => other === id || groups.includes(other))
    );
  }

  /** Gives the threads with new replies that concern the owner. The parent comes first, if it is known. */
  threads(): Map<string, Message[]> {
    const all = new Map<string, Message[]>();
    for (const message of this.messages) {
      const parent = message.thread_ts ?? message.ts;
      all.set(parent, [...(all.get(parent) ?? []), message]);
    }
    const { id, since } = this.#owner;
    const isNew = (message: Message) =>
      isReply(message) ? this.isIncoming(message) : hasRepliesSince(message, since);
    const concernsMe = (message: Message) =>
      this.isMine(message) ||
      this.isMention(message) ||
      !!message.subscribed ||
      !!message.reply_users?.includes(id);
    return new Map([...all].filter(([, list]) => list.some(isNew) && (this.isDm || list.some(concernsMe))));
  }

  /** Gives the threads with new replies whose parent has not been fetched, and which may be the owner's. */
  unknownThreads(): string[] {
    const known = this.threads();
    const parents = new Set(this.incoming.flatMap(({ thread_ts: parent }) => parent ?? []));
    return [...parents].filter((ts) => !this.#messages.has(ts) && !known.has(ts));
  }

  /** Counts the unread messages of a channel. For a bot, which reads nothing, those of the period. */
  unread(): { count: number; isMore: boolean } {
    const from = this.lastRead ?? this.#owner.since;
    const isInChannel = (message: Message) => !isReply(message) || message.subtype === "thread_broadcast";
    const unread = this.messages.filter(
      (item) => isInChannel(item) && !this.isMine(item) && microsOf(item.ts) > from,
    );
    return {
      count: unread.length,
      isMore: !this.history || (this.history.isCut && this.history.oldest > from),
    };
  }
}
