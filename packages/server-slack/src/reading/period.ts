import { clip, FerruleError } from "@ferrule/core";
import { microsOf } from "../api/timestamps.ts";
import { type Clock, WEEKDAYS } from "../render/clock.ts";

/** In microseconds, which is what a message's `ts` counts. `since` is inside the period and `until` is not. */
export interface Period {
  since: number | undefined;
  until: number | undefined;
}

const DAY_MS = 86_400_000;
const UNITS: Readonly<Record<string, number>> = { m: 60_000, h: 3_600_000, d: DAY_MS, w: 7 * DAY_MS };
const AGO = /^(\d{1,6}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?: ago)?$/;
const ISO = /^(\d{4}-\d\d-\d\d)(?:[t ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(z|[+-]\d\d:?\d\d)?)?$/;
const NAMED_DAY = /^([a-z]+)(?: (?:at )?([01]?\d|2[0-3]):([0-5]\d))?$/;

/** The clock is awaited only for a calendar date, since finding the user's zone takes a request. */
export async function parsePeriod(
  given: { since?: string | undefined; until?: string | undefined },
  now: number,
  clock: () => Promise<Clock>,
): Promise<Period> {
  const parse = async (edge: "since" | "until") => {
    const text = given[edge]?.trim().toLowerCase();
    if (!text) return undefined;
    if (/^\d{10}\.\d{6}$/.test(text)) return microsOf(text);
    const instant = await instantNamed(text, edge === "until", now, clock);
    if (!Number.isNaN(instant)) return Math.min(Math.max(0, Math.round(instant)), now + 365 * DAY_MS) * 1000;
    const fix = "Write 90m, 24h, 7d, today, yesterday 14:00, monday, 2027-01-31 or 2027-01-31 14:00";
    throw new FerruleError("invalid", `${edge} cannot be "${clip(text, 40)}"`, fix);
  };
  const period = { since: await parse("since"), until: await parse("until") };
  if ((period.since ?? 0) < (period.until ?? (now + 1000) * 1000)) return period;
  const what = period.until === undefined ? "since is in the future" : "since is not before until";
  throw new FerruleError("invalid", what, "since is the earlier end of the period");
}

/** Reads `90m` or `2 days` as milliseconds. */
export function durationOf(text: string): number | undefined {
  const [, amount, unit] = AGO.exec(text) ?? [];
  return unit ? Number(amount) * (UNITS[unit.charAt(0)] as number) : undefined;
}

/** Gives 0 for Sunday, and -1 for a word that is no weekday. */
export function weekdayNamed(word: string): number {
  return WEEKDAYS.findIndex((name) => [name, name.slice(0, 3)].some((form) => form.toLowerCase() === word));
}

/** A day as the end of a period includes that day. */
export async function instantNamed(
  text: string,
  isEnd: boolean,
  now: number,
  getClock: () => Promise<Clock>,
) {
  if (text === "now") return now;
  if (/^\d{10}$/.test(text)) return Number(text) * 1000;
  const ago = durationOf(text);
  if (ago !== undefined) return now - ago;

  const [, date, time, seconds = "", offset] = ISO.exec(text) ?? [];
  if (date) {
    const wall = Date.parse(`${date}T${time ?? "00:00"}${seconds}Z`);
    // The parser would roll 30 February over into March.
    if (Number.isNaN(wall) || !new Date(wall).toISOString().startsWith(date)) return Number.NaN;
    if (offset) return Date.parse(`${date}T${time}${seconds}${offset.toUpperCase()}`);
    return (await getClock()).instant(wall + (isEnd && !time ? DAY_MS : 0));
  }
  const [, day = "", hours, minutes] = NAMED_DAY.exec(text) ?? [];
  const weekday = weekdayNamed(day);
  const daysBack = ["today", "yesterday"].indexOf(day);
  if (weekday < 0 && daysBack < 0) return Number.NaN;
  const clock = await getClock();
  const today = clock.wall(now);
  const back = weekday < 0 ? daysBack : (today.getUTCDay() - weekday + 7) % 7;
  const intoDay = hours ? (Number(hours) * 60 + Number(minutes)) * 60_000 : isEnd ? DAY_MS : 0;
  return clock.instant((Math.floor(today.getTime() / DAY_MS) - back) * DAY_MS + intoDay);
}
