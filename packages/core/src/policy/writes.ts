// Who may write where: `--write` names the places that need no question, and `--allow-public` lets those be public.
import { matchesWildcard } from "../text/glob.ts";

/** A place that a write goes to, such as a repository or a channel. */
export interface Destination {
  /** What the person would put after `--write`. */
  name: string;
  /** Whether people outside the organisation will see it. */
  public?: boolean;
  /** Whether `--write` names it, for a service with its own patterns. By default, `name` is matched. */
  listed?: boolean;
}

export interface WritePolicy {
  write?: readonly string[];
  allowPublic?: boolean;
}

/** Gives the destinations that the person must be asked about. */
export function notAllowed(
  { write = [], allowPublic }: WritePolicy,
  to: readonly Destination[],
): Destination[] {
  return to.filter(({ name, public: isPublic, listed }) => {
    const isListed = listed ?? write.some((pattern) => matchesWildcard(pattern, name));
    return !isListed || (isPublic && !allowPublic);
  });
}

/** Gives the flags that would allow these destinations, unless a name would be read as several or as a pattern. */
export function flagsToAllow(to: readonly Destination[]): string | undefined {
  if (to.some(({ name }) => /[,*']/.test(name))) return undefined;
  const flags = to.map(({ name }) => `--write ${/^[\w@./:-]+$/.test(name) ? name : `'${name}'`}`);
  return [...new Set(flags), ...(to.some((one) => one.public) ? ["--allow-public"] : [])].join(" ");
}
