import { FerruleError } from "@ferrule/core";
import type { RepoScope } from "../api/scope.ts";
import { repoOf } from "../api/types.ts";

export const KINDS = ["code", "issues", "prs", "repos", "commits"] as const;
export type SearchKind = (typeof KINDS)[number];

/** GitHub takes five ORs in a query. */
export const MOST_PLACES = 6;
// Quoted phrases are matched so that they can be passed over.
const PLACE = /"[^"]*"|(?<![^\s(])(repo|org|user|owner):"?([^\s()"]+)"?/gi;

/** Gives the narrowest qualifier that covers a repository pattern. */
export const qualifierFor = (name: string) =>
  name.includes("*") ? `user:${repoOf(name).owner}` : `repo:${name}`;

/** Whether that qualifier covers nothing but the pattern. */
export const isExact = (name: string) => /^[^*]+(?:\/\*)?$/.test(name);

/** Gives the patterns in scope that a qualifier stands for. */
function narrow(qualifier: string, name: string, scope: RepoScope): readonly string[] {
  const isRepo = qualifier.toLowerCase() === "repo";
  const asked = isRepo ? name : `${name}/*`;
  const within = isRepo || scope.includes(asked) ? [] : scope.patternsOf(name);
  if (within.length > 0) return within;
  scope.check(asked);
  return [asked];
}

/**
 * Adds what GitHub requires, and limits the query to the repositories in scope. `isConfined` says that it can
 * match no others, which a pattern such as octo/web-* cannot promise. Results are filtered anyway.
 */
export function confine(query: string, kind: SearchKind, scope: RepoScope, hasAdvanced: boolean) {
  const bare = query.replace(/"[^"]*"/g, '""');
  const isIssues = kind === "issues" || kind === "prs";
  const hasOperators = /\b(?:OR|AND)\b|\(\w+:/.test(bare);
  const isOpen = scope.patterns.length === 0;
  const named = [...query.matchAll(PLACE)].flatMap(([, qualifier, name = ""]) =>
    qualifier ? narrow(qualifier, name, scope) : [],
  );
  const patterns = named.length > 0 ? named : scope.patterns;
  // Among operators a qualifier must stay where it is. Elsewhere it is replaced by its narrowed form.
  const words = hasOperators ? query : query.replace(PLACE, (found, qualifier) => (qualifier ? "" : found));
  const isLimited =
    named.length > 0 ? !(hasOperators && isOpen) : !patterns.some((name) => /^[^/]*\*/.test(name));
  const places = isLimited ? [...new Set(patterns.map(qualifierFor))] : [];
  // In the advanced syntax for issues, a space between two repositories means AND.
  const needsAdvanced = isIssues && (places.length > 1 || hasOperators);
  const advanced = needsAdvanced && hasAdvanced;
  if (advanced && places.length > MOST_PLACES) {
    const what = `One search can cover ${MOST_PLACES} owners or repositories, and this has ${places.length}`;
    throw new FerruleError("invalid", what, "Name fewer in the query, as repo:owner/name");
  }
  const type =
    isIssues &&
    !/(?<![\w-])(?:is|type):(?:issue|pr|pull-request)\b/i.test(bare) &&
    (kind === "prs" ? "is:pull-request" : "is:issue");
  const terms = advanced
    ? [hasOperators ? `(${words})` : words.trim(), type, places.length > 0 && `(${places.join(" OR ")})`]
    : [words.trim(), type, ...places];
  return {
    q: terms.filter(Boolean).join(" "),
    ...(advanced && { advanced_search: "true" }),
    needsAdvanced,
    isConfined: isOpen || (!hasOperators && patterns.every(isExact)),
  };
}
