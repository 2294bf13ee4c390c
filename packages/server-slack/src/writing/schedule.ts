import { clip, FerruleError } from "@ferrule/core";
import type { Context } from "../define.ts";
import { durationOf, instantNamed, weekdayNamed } from "../reading/period.ts";
import { type Clock, clockOf } from "../render/clock.ts";

const DAY_MS = 86_400_000;
const MAX_DAYS = 120;
const DAY_AND_TIME = /^(?:([a-z]+) )?(?:at )?([01]?\d|2[0-3])(?::([0-5]\d))? ?([ap]m)?$/;

export interface SendTime {
  seconds: number;
  /** For the reply. */
  label: string;
  /** For the approval. A delay stays a delay, since the question must be the same when the answer comes. */
  asked: string;
}

/** Reads the time at which a post is to go out. Every form counts forwards, and a day needs its time. */
export async function parseSendTime(context: Context, given: string): Promise<SendTime> {
  const text = given.trim().toLowerCase();
  const [clock, now] = [await clockOf(context, { certain: true }), Date.now()];
  const delay = text.endsWith("ago") ? undefined : durationOf(text.replace(/^in /, ""));
  const isExact = /^\d{10}$|^\d{4}-\d\d-\d\d[t ]/.test(text);
  let instant = isExact
    ? await instantNamed(text, false, now, async () => clock)
    : nextTime(text, now, clock);
  if (delay !== undefined) instant = now + delay;
  if (Number.isNaN(instant)) {
    const fix = "Write 90m, 2h, 17:30, tomorrow 9:00, monday 9:00 or 2027-01-31 14:00";
    throw new FerruleError("invalid", `at cannot be "${clip(given, 40)}"`, fix);
  }
  if (instant <= now)
    throw new FerruleError(
      "invalid",
      "That time has passed",
      "Give a later one, or leave at out to post now",
    );
  if (instant > now + MAX_DAYS * DAY_MS)
    throw new FerruleError(
      "invalid",
      `Slack schedules at most ${MAX_DAYS} days ahead`,
      "Give an earlier time",
    );
  const label = `${clock.day(instant)} ${clock.time(instant, instant)} (${clock.zone})`;
  const asked = delay === undefined ? label : `${text.replace(/^in /, "")} from now`;
  return { seconds: Math.ceil(instant / 1000), label, asked };
}

/** Finds the next `17:30` or `monday 9am`. */
function nextTime(text: string, now: number, clock: Clock): number {
  const [, day, hours, minutes, half] = DAY_AND_TIME.exec(text) ?? [];
  if (!(minutes || half) || (half && Number(hours) > 12)) return Number.NaN;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  const today = clock.wall(now);
  const after = (days: number) =>
    clock.instant(
      (Math.floor(today.getTime() / DAY_MS) + days) * DAY_MS + (hour * 60 + Number(minutes ?? 0)) * 60_000,
    );
  if (!day || day === "at") return after(after(0) > now ? 0 : 1);
  if (day === "today" || day === "tomorrow") return after(day === "today" ? 0 : 1);
  const weekday = weekdayNamed(day);
  if (weekday < 0) return Number.NaN;
  const days = (weekday - today.getUTCDay() + 7) % 7;
  return after(after(days) > now ? days : days + 7);
}
