import { FerruleError } from "../../errors/error.ts";
import type { Store } from "./store.ts";

/** The counters of the present period, by the clock that replicas share. */
function period(store: Store, name: string, seconds: number) {
  const now = Date.now() / 1000;
  const number = Math.floor(now / seconds);
  const wait = Math.ceil((number + 1) * seconds - now);
  return {
    add: (who: string, amount: 0 | 1) => store.add(`rate:${name}:${number}:${who}`, amount, seconds * 1000),
    refuse: (what: string) => new FerruleError("rate_limited", what, `Wait ${wait} s`, { retryAfter: wait }),
  };
}

/** Counts a caller's request. Several deployments may use one store, and each has its own limit. */
export async function countRequest(
  store: Store,
  deployment: string,
  caller: string,
  limit: number,
): Promise<void> {
  const { add, refuse } = period(store, `requests ${deployment}`, 60);
  if ((await add(caller, 1)) > limit) throw refuse(`You made ${limit} requests this minute`);
}

/**
 * Takes one request from a limit that all callers share. A caller may hold twice what is still free, so one alone
 * gets two thirds, and some is always left for the next.
 */
export async function takeShare(store: Store, caller: string, name: string, limit: number, seconds: number) {
  const { add, refuse } = period(store, name, seconds);
  // Refused requests count too, or many requests at once would all see the same count and pass.
  const [own, all] = await Promise.all([add(caller, 1), add("", 0)]);
  const others = Math.max(0, all - own + 1);
  if (own > Math.max(1, 2 * (limit - others - own)))
    throw refuse(`You have used your share of the limit on ${name}, which all callers share`);
  await add("", 1);
}
