import { clip, FerruleError, parseName, z } from "@ferrule/core";

export const wellFormed = (schema: z.ZodString) =>
  schema.refine((text) => text.isWellFormed(), "holds half of a character");

export const Reference = z.string().min(1).max(2000);
/** A label, a login or another short name. */
export const Word = wellFormed(z.string().min(1).max(300));

export const invalid = (what: string, fix: string) => new FerruleError("invalid", what, fix);

export const notA = (text: string, kind: string, forms: string) =>
  invalid(`"${clip(text, 100)}" is not ${kind}`, `Write ${forms}`);

/** Checks a branch, tag or commit. Git's `~` and `^` are allowed. */
export function checkRef(ref: string): string {
  if (ref.isWellFormed() && !/[\s\p{Cc}?*[\\]|\.\.|(?:^|\/)(?:\.|\/|$)/u.test(ref)) return ref;
  throw notA(ref, "a branch, tag or commit", "a name such as main, v1.2.0 or a commit id");
}

/** Gives the two ends of `a...b` or `a..b`, if that is what the text is. */
export function splitCompare(text: string): [base: string, head: string] | undefined {
  const [, base, head] = /^(.+?)\.{2,3}(.*)$/s.exec(text) ?? [];
  return base ? [checkRef(base), checkRef(head || "HEAD")] : undefined;
}

/** Normalises a path from the repository's root. The root itself is the empty string. */
export function checkPath(given: string): string {
  const segments = parseName(given)
    .split("/")
    .filter((segment) => segment !== "" && segment !== ".");
  const path = segments.join("/");
  if (path.isWellFormed() && !path.includes("\0") && !segments.includes("..")) return path;
  throw notA(given, "a path in the repository", "it from the root, without ..");
}
