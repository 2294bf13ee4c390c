import { distance } from "fastest-levenshtein";
import { FerruleError } from "../errors/error.ts";
import { withoutAccents } from "./accents.ts";

/** Makes the error for a wrong name, with the nearest of those that exist. */
export function unknownName(kind: string, name: string, known: readonly string[]): FerruleError {
  const wanted = withoutAccents(name);
  const gap = (other: string) => (other.includes(wanted) ? 0 : distance(wanted, other));
  const near = [...new Set(known)]
    .map((one) => [gap(withoutAccents(one)), one] as const)
    .sort(([a], [b]) => a - b);
  const list = near.slice(0, 6).map(([, one]) => one);
  const fix = list.length > 0 ? `The nearest are ${list.join(", ")}` : "There are none";
  return new FerruleError("not_found", `There is no ${kind} ${name}`, fix);
}
