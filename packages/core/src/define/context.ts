import type * as z from "zod";
import type { Masker } from "../errors/masker.ts";
import type { LeftOut } from "../paging/omissions.ts";
import type { Destination } from "../policy/writes.ts";
import type { Account } from "./account.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

/** What the process gives a server's `setup`. */
export interface Host {
  /** Use this, not `process.env`, so that tests and compositions can supply their own. */
  env: Environment;
  /** This server's own folder for what must be kept. Not created until the server does so. */
  stateDir: string;
  /** This server's own folder for what can be rebuilt. Not created until the server does so. */
  cacheDir: string;
  /** Ferrule's config, state and cache: no tool may read or change them. */
  privatePaths: readonly string[];
  /** The globs of `--deny`. A `Whitelist` that is given this host applies them. */
  deny: readonly string[];
  /** Hides credentials in what is read from files, unless `--unmask` is set. */
  masker: Masker;
  /** True over HTTP, where callers are not the person who runs the process. */
  remote: boolean;
  /** True when callers sign in through OAuth, and so are different people. */
  hasTeam: boolean;
  /** Set when callers connect their own accounts. `setup` then runs for each caller, and gets no secret setting. */
  account?: Account;
  /**
   * Counts a request against a limit of the service that all callers share. It throws `rate_limited` when the
   * present caller has had their part. Without a team it does nothing.
   */
  share(name: string, limit: number, seconds: number): Promise<void>;
  readOnly: boolean;
  /** Runs at shutdown, after the calls in flight. */
  onClose(cleanUp: () => unknown): void;
  /** Tells clients that the resource list changed. */
  resourcesChanged(): void;
  /** Registers a credential found outside the settings, so that it is redacted and never sent out. */
  addSecret(value: string): void;
  /** A line for the operator, on stderr. */
  log(message: string): void;
}

export interface Approval {
  /** The act and its destination, such as `Comment on octo/site#12 (public)`. */
  action: string;
  /** Exactly what will be sent or lost. */
  content?: string;
  /** Where the write goes. With `writeSettings`, the person is not asked about a place that `--write` names. */
  to?: string | Destination | readonly Destination[];
  /** The flag that allows this without asking, named when nobody can answer. By default, `--write` for `to`. */
  flag?: string;
}

/**
 * What every handler gets beside its server's context. `approve`, `ask`, `projectDirs` and `addedDirs` may
 * stop the handler and run it again from the top once the client has answered, so call them before any write.
 * Once `approve` has returned, a further question ends the call with an error.
 */
export interface Call {
  /** Aborts when the client cancels. */
  signal: AbortSignal;
  /** Who is calling: `local` on stdio. */
  caller: string;
  /** Whether the caller holds a scope, such as `fs:read`. Always true on stdio. */
  hasScope(scope: string): boolean;
  /** Adds to the audit line a target that the arguments do not name. */
  addTarget(name: string): void;
  /** Tokens that the reply may hold, for a handler that chooses how much detail to give. */
  budget: number;
  progress(message: string, done?: number, total?: number): void;
  /** Adds a `Left out: <what>, <why>. <how>.` line to the reply, for something that no cursor will bring. */
  leftOut: LeftOut;
  /** Returns once the person has agreed, and throws `denied` otherwise. Prefer a tool's `confirm`. */
  approve(approval: Approval): void;
  /** Asks the person to fill in a form of strings, numbers and booleans. `key` names the question. */
  ask<Shape extends z.ZodRawShape>(key: string, message: string, fields: Shape): z.output<z.ZodObject<Shape>>;
  /** The client's roots, else `CLAUDE_PROJECT_DIR`. Empty when there are none, and always over HTTP. */
  projectDirs(): readonly string[];
  /** The client's roots outside the project, if `ferrule serve` gave the server the project for want of named folders. */
  addedDirs(): readonly string[];
}
