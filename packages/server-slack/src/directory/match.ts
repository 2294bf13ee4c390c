import { distance } from "fastest-levenshtein";
import { fold } from "../api/person.ts";

const SEPARATORS = /[\s._-]+/;

/** The items that hold every word of the query: whole names first, then starts of words, then the rest. */
export function matching<T>(items: readonly T[], query: string, keysOf: (item: T) => readonly string[]): T[] {
  const wanted = fold(query);
  const words = wanted.split(SEPARATORS).filter(Boolean);
  if (words.length === 0) return [];
  const ranks: [T[], T[], T[]] = [[], [], []];
  for (const item of items) {
    const keys = keysOf(item);
    if (!words.every((word) => keys.some((key) => key.includes(word)))) continue;
    const own = keys.flatMap((key) => key.split(SEPARATORS));
    const startsWords = words.every((word) => own.some((start) => start.startsWith(word)));
    ranks[keys.includes(wanted) ? 0 : startsWords ? 1 : 2].push(item);
  }
  return ranks.flat();
}

/** Suggests items: first those with a similar spelling, then those whose name holds the query. */
export function nearest<T>(items: readonly T[], query: string, keysOf: (item: T) => readonly string[]): T[] {
  const wanted = fold(query);
  const tolerance = Math.min(3, Math.ceil(wanted.length / 3));
  const gapTo = (key: string) =>
    Math.abs(key.length - wanted.length) > tolerance ? tolerance + 1 : distance(key, wanted);
  const withWords = (key: string) => [key, ...key.split(SEPARATORS)];
  const close = items
    .map((item) => ({ item, gap: Math.min(...keysOf(item).flatMap(withWords).map(gapTo)) }))
    .filter(({ gap }) => gap <= tolerance)
    .sort((a, b) => a.gap - b.gap)
    .map(({ item }) => item);
  return [...new Set([...close.slice(0, 3), ...matching(items, query, keysOf)])].slice(0, 5);
}
