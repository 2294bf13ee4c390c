import type { Account } from "../define/account.ts";
import type { AuditRecord } from "./audit.ts";
import type { Caller } from "./exchange.ts";
import type { Mount } from "./mount.ts";

/** What the HTTP layer adds to the pipeline, for a process that serves several people. */
export interface Team {
  /** Where callers connect their account for this server. Nothing if they all share its identity. */
  connectUrl(mount: Mount): string | undefined;
  /** Throws `auth` unless the caller has connected one. */
  accountOf(mount: Mount, caller: Caller): Promise<Account>;
  /** Runs a call so that `share` knows whose it is. */
  runAs<T>(mount: Mount, caller: Caller, work: () => Promise<T>): Promise<T>;
  share(mount: Mount, name: string, limit: number, seconds: number): Promise<void>;
  observe(record: AuditRecord): void;
}
