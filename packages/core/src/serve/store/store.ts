/** What replicas share: accounts, used approvals and rate counts. */
export interface Store {
  get(key: string): Promise<string | undefined>;
  /** Sets or deletes a value only if it is still `expected`, and says whether it was. */
  swap(
    key: string,
    expected: string | undefined,
    value: string | undefined,
    ttlMs?: number,
  ): Promise<boolean>;
  /** Adds to a counter and gives the new count. It is kept for at least `ttlMs`, so name its period in its key. */
  add(key: string, amount: 0 | 1, ttlMs: number): Promise<number>;
  close(): void;
}
