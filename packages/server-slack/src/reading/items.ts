import { microsOf } from "../api/timestamps.ts";
import type { Message } from "../api/types.ts";
import type { Formatter } from "../render/formatter.ts";
import { joined } from "../render/nodes.ts";

/** One row of a conversation: a message, or a run of joins and leaves that starts with it. */
export interface Item {
  message: Message;
  moves?: Message[];
}

const NAMED_JOINS = 3;
export const isJoinOrLeave = ({ subtype = "", reply_count }: Message) =>
  /^(?:channel|group)_(?:join|leave)$/.test(subtype) && !reply_count;

export function hasRepliesSince({ reply_count, latest_reply }: Message, since: number): boolean {
  return !!reply_count && (!latest_reply || microsOf(latest_reply) >= since);
}

/** The messages of the period, and older ones whose threads went on in it. */
export function itemsOf(messages: readonly Message[], since: number): Item[] {
  const items: Item[] = [];
  for (const message of messages) {
    if (microsOf(message.ts) < since && !hasRepliesSince(message, since)) continue;
    // A reply that was also sent to the channel is shown once: under its parent, if that is in the period.
    if (message.subtype === "thread_broadcast" && microsOf(message.thread_ts ?? "0") >= since) continue;
    const moves = items.at(-1)?.moves;
    if (!isJoinOrLeave(message)) items.push({ message });
    else if (moves) moves.push(message);
    else items.push({ message, moves: [message] });
  }
  return items;
}

function byDirection(moves: readonly Message[]) {
  const ending = (end: string) => moves.filter(({ subtype }) => subtype?.endsWith(end));
  return Object.entries({ joined: ending("join"), left: ending("leave") });
}

/** The messages whose names an item shows. */
export function namedIn({ message, moves }: Item): Message[] {
  return moves ? byDirection(moves).flatMap(([, list]) => list.slice(0, NAMED_JOINS)) : [message];
}

export function describeJoins(moves: readonly Message[], format: Formatter): string {
  const clauses = byDirection(moves).map(([verb, list]) => {
    const names = list.slice(0, NAMED_JOINS).map((move) => format.author(move));
    const others = list.length > NAMED_JOINS ? ` and ${list.length - NAMED_JOINS} more` : "";
    return list.length > 0 && `${verb}: ${names.join(", ")}${others}`;
  });
  return joined(clauses, "; ");
}
