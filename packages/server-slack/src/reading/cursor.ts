import type { ReadState } from "./state.ts";
import type { TimelinePosition } from "./timeline.ts";

/** Where the reading of a conversation goes on. All times are in microseconds. */
export interface ConversationCursor {
  /** The period's start, or without one, the time of the oldest message that the first page chose. */
  since: number;
  /** Where an unfinished scan goes on, or 0. */
  earlier: number;
  /**
   * The ends of the segments still to show, so that a later page asks for one segment and does not walk back
   * through the period again. None before a scan.
   */
  stops: readonly number[];
  position: TimelinePosition;
}

const pack = (value: number) => (value ? value.toString(36) : "");

/** Differences in base 36, since a model has to copy the cursor. */
export function packCursor(
  { period }: ReadState,
  { since, earlier, stops, position }: ConversationCursor,
): string {
  const [at, reply] = position;
  const steps = stops.map((stop, index) => stop - (stops[index - 1] ?? at));
  return [since - (period.since ?? 0), earlier, at, reply && reply - at, ...steps].map(pack).join(".");
}

export function unpackCursor({ period }: ReadState, text: string): ConversationCursor {
  const [since = 0, earlier = 0, at = 0, reply = 0, ...steps] = text
    .split(".")
    .map((part) => Number.parseInt(part, 36) || 0);
  const stops: number[] = [];
  for (const step of steps) stops.push((stops.at(-1) ?? at) + step);
  return { since: since + (period.since ?? 0), earlier, stops, position: [at, reply && reply + at] };
}
