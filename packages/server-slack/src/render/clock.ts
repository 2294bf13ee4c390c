import { isTemporary } from "../api/errors.ts";
import type { Context } from "../define.ts";
import { personOf } from "../directory/conversation.ts";

const DAY_MS = 86_400_000;
const QUARTER_HOUR_MS = 900_000;
export const WEEKDAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

const formats = new Map<string | undefined, Intl.DateTimeFormat>();

function formatFor(timeZone: string | undefined): Intl.DateTimeFormat {
  let format = formats.get(timeZone);
  try {
    format ??= new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    return formatFor("UTC");
  }
  formats.set(timeZone, format);
  return format;
}

/** Dates and times in one zone. An instant is in milliseconds; a wall time is local time written as if UTC. */
export class Clock {
  readonly zone: string;
  readonly #format: Intl.DateTimeFormat;
  readonly #offsets = new Map<number, number>();

  constructor(zone: string | undefined) {
    this.#format = formatFor(zone);
    this.zone = zone && this.#format !== formats.get("UTC") ? zone : this.#format.resolvedOptions().timeZone;
  }

  wall(instant: number): Date {
    return new Date(instant + this.#offsetAt(instant));
  }

  /** A wall time that comes twice is the first; one that is skipped lands after the gap. */
  instant(wall: number): number {
    const before = wall - this.#offsetAt(wall - DAY_MS);
    const after = wall - this.#offsetAt(wall + DAY_MS);
    return [before, after].find((instant) => this.wall(instant).getTime() === wall) ?? before;
  }

  /** `2027-01-01 09:14` */
  dateTime(instant: number): string {
    return this.wall(instant).toISOString().slice(0, 16).replace("T", " ");
  }

  /** `Fri 2027-01-01` */
  day(instant: number): string {
    return `${WEEKDAYS[this.wall(instant).getUTCDay()]?.slice(0, 3)} ${this.dateTime(instant).slice(0, 10)}`;
  }

  /** The time alone on the day of `beside`, and with the date on any other. */
  time(instant: number, beside: number): string {
    const text = this.dateTime(instant);
    return text.slice(0, 10) === this.dateTime(beside).slice(0, 10) ? text.slice(11) : text;
  }

  #offsetAt(instant: number): number {
    // Zones change their offset on the quarter hour, and asking for one is slow.
    const slot = Math.floor(instant / QUARTER_HOUR_MS);
    let offset = this.#offsets.get(slot);
    if (offset === undefined) {
      const [, sign, hours = 0, minutes = 0] =
        /GMT([+-])(\d\d):(\d\d)/.exec(this.#format.format(instant)) ?? [];
      offset = (sign === "-" ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes));
      this.#offsets.set(slot, offset);
    }
    return offset;
  }
}

/**
 * Makes a clock for the user's time zone. It uses this machine's zone for a bot, and while Slack is failing.
 * With `certain`, such a failure is thrown instead.
 */
export async function clockOf(context: Context, { certain = false } = {}): Promise<Clock> {
  const [account] = context.accounts;
  const { user_id: id } = await account.identity();
  if (account.role === "bot") return new Clock(context.machineZone);
  const me = await personOf(context, id).catch((error) =>
    certain && isTemporary(error) ? Promise.reject(error) : undefined,
  );
  return new Clock(me?.zone || context.machineZone);
}
