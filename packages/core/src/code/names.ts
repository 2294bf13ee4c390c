import { distance as editDistance } from "fastest-levenshtein";
import { FerruleError } from "../errors/error.ts";
import { clip } from "../text/format.ts";
import { exactName } from "../text/quote.ts";
import { isCode } from "./languages.ts";
import type { CodeSymbol, ParsedCode } from "./symbols.ts";
import { lineList } from "./syntax-errors.ts";

const NEAR_NAMES = 8;

/** Splits `a.ts#Class.method` into its path and symbol. `#L10` is a line, and is left in the path. */
export function splitSymbol(reference: string): { path: string; symbol?: string } {
  for (const { index } of reference.matchAll(/#/g)) {
    const [path, symbol] = [reference.slice(0, index), reference.slice(index + 1)];
    if (isCode(path) && /^(?!L\d+(?:-L?\d+)?$)[^/]+$/.test(symbol)) return { path, symbol };
  }
  return { path: reference };
}

/** Splits a name at `.`, `::`, `#` or `->`, and drops `()`, `prototype` and the `#` of a private name. */
export function nameParts(name: string): string[] {
  return name
    .normalize()
    .replace(/(?<!operator ?)\(\)$/, "")
    .split(/\.|::|#|->(?=.)/)
    .filter((part, index) => part && (index === 0 || part !== "prototype"));
}

/** Whether a qualified name ends with the parts that were asked for. */
export function endsWithParts(qualifiedName: string, wanted: readonly string[]): boolean {
  const parts = nameParts(qualifiedName).slice(-wanted.length);
  // PHP writes a property as `$a` where it is defined, and as `a` where it is used.
  return (
    wanted.length > 0 && wanted.every((part, index) => parts[index] === part || parts[index] === `$${part}`)
  );
}

/** The qualified names most like one that was not found, best first. */
export function nearNames(name: string, names: Iterable<string>): string[] {
  const [wanted = "", owner] = nameParts(clip(name, 200).toLowerCase()).reverse();
  const allowed = Math.max(1, wanted.length / 3);
  const scored = [...new Set(names)].flatMap((candidate) => {
    const [last = "", itsOwner] = nameParts(candidate.toLowerCase()).reverse();
    let distance = Math.abs(last.length - wanted.length) > allowed ? allowed + 1 : editDistance(wanted, last);
    const overlaps =
      Math.min(last.length, wanted.length) > 2 && (last.includes(wanted) || wanted.includes(last));
    if (overlaps) distance = Math.min(distance, allowed);
    const hasOwner = owner !== undefined && itsOwner?.startsWith(owner);
    return distance <= allowed ? [{ candidate, score: distance - (hasOwner ? 0.5 : 0) }] : [];
  });
  scored.sort((a, b) => a.score - b.score || a.candidate.length - b.candidate.length);
  return scored.slice(0, NEAR_NAMES).map(({ candidate }) => candidate);
}

/** Gives every symbol with this name, or throws with the near ones. `name@12` picks the one that holds line 12. */
export function findSymbols(path: string, { symbols, unclearLines }: ParsedCode, name: string): CodeSymbol[] {
  const [, plain = name, line] = /^(.+)@(\d+)$/.exec(name) ?? [];
  const wanted = nameParts(plain.trim());
  const isPrivate = /(?:^|\.)#[^.]+$/.test(plain);
  const named = symbols.filter(
    (symbol) =>
      endsWithParts(symbol.qualifiedName, wanted) &&
      (!isPrivate || symbol.name.startsWith("#")) &&
      (!line || (symbol.firstLine <= Number(line) && Number(line) <= symbol.lastLine)),
  );
  const defined = named.filter(({ kind }) => kind !== "impl");
  if (named.length > 0) return defined.length > 0 ? defined : named;
  const near = nearNames(
    plain,
    symbols.map(({ qualifiedName }) => qualifiedName),
  );
  const unclear = unclearLines.length > 0 ? `, though it does not parse near ${lineList(unclearLines)}` : "";
  throw new FerruleError(
    "not_found",
    `${exactName(path)} has no symbol ${exactName(clip(name, 200))}${unclear}`,
    near.length > 0
      ? `Near names: ${near.map(exactName).join(", ")}`
      : "Ask for its outline to see the names",
  );
}
