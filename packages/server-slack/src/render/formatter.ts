import { oneLine, quote } from "@ferrule/core";
import { shortName } from "../api/person.ts";
import type { Identity, Message } from "../api/types.ts";
import type { Context } from "../define.ts";
import { bodyOf } from "./body.ts";
import { type Clock, clockOf } from "./clock.ts";
import { type Lookup, listNames, type Names, REACTION_NAMES } from "./names.ts";
import { joined } from "./nodes.ts";

/** Slack shows an HTML comment like any other text, so it is kept. */
export const quoteMessage = (body: string) => quote(body, { html: false });

/** Writes the messages of one reply. `names` must have loaded a message before it is written. */
export class Formatter implements Lookup {
  readonly names: Names;
  readonly clock: Clock;
  readonly us: Identity;

  constructor(names: Names, clock: Clock, us: Identity) {
    this.names = names;
    this.clock = clock;
    this.us = us;
  }

  static async open(context: Context, names: Names): Promise<Formatter> {
    return new Formatter(names, await clockOf(context), await context.accounts[0].identity());
  }

  name(id: string): string | undefined {
    return this.names.name(id);
  }

  hides(id: string): boolean {
    return this.names.hides(id);
  }

  dateTime(instant: number): string {
    return this.clock.dateTime(instant);
  }

  /** An app may post under any name, so it is always marked. */
  author({ user, username, user_profile, user_team, bot_id, bot_profile }: Partial<Message>): string {
    const person = this.names.person(user);
    if (person && !person.bot) return person.external ? `${person.name} (external)` : person.name;
    if (person || bot_id || !user) {
      return `${shortName(username || person?.name || bot_profile?.name || this.name(bot_id ?? "") || bot_id || "Slack")} (app)`;
    }
    const name = shortName(user_profile?.real_name || user_profile?.display_name || username || user);
    return user_team && user_team !== this.us.team_id ? `${name} (external)` : name;
  }

  /** Writes a line with the time, author and ref, and the message below it as a quotation. */
  row(
    message: Message,
    time: string,
    ref: string,
    notes: (string | false)[] = [],
    body = bodyOf(message, this),
  ) {
    const marks = joined(
      [...notes, !!message.edited && "edited", !!message.pinned_to?.length && "pinned"],
      ", ",
    );
    const reactions = (message.reactions ?? []).map(({ name = "", count = 0, users = [] }) => {
      return `:${oneLine(name)}:${count || ""}${users.length > 0 ? ` by ${listNames(users, REACTION_NAMES, this)}` : ""}`;
    });
    return joined([
      joined([time, this.author(message), ref, marks && `(${marks})`, ...reactions], " "),
      quoteMessage(body),
    ]);
  }
}
