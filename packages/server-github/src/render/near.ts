import { clip, exactName, FerruleError, withoutAccents } from "@ferrule/core";
import { distance } from "fastest-levenshtein";

const NAMES_SHOWN = 5;

/** Finds an item by name, in any letter case. If there is none, the error says `${missing} "name"` and lists the nearest. */
export function findByName<T>(
  items: readonly T[],
  nameOf: (item: T) => string,
  name: string,
  missing: string,
): T {
  const fold = (text: string) => text.normalize().trim().toLowerCase();
  const found = items.find((item) => fold(nameOf(item)) === fold(name));
  if (found !== undefined) return found;
  const wanted = withoutAccents(fold(name));
  const cost = (other: string) => {
    const plain = withoutAccents(fold(other));
    return plain.includes(wanted) ? 1 : distance(plain, wanted);
  };
  const near = items
    .map(nameOf)
    .toSorted((a, b) => cost(a) - cost(b))
    .slice(0, NAMES_SHOWN);
  const fix = near.length > 0 ? `The nearest are: ${near.map(exactName).join(", ")}` : "There are none";
  throw new FerruleError("not_found", `${missing} "${clip(name, 100)}"`, fix);
}
