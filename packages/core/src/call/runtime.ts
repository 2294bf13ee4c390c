import { join } from "node:path";
import type { Call, Environment } from "../define/context.ts";
import { checkNames } from "../define/names.ts";
import type { ServerDefinition } from "../define/server.ts";
import type { Effect } from "../define/tool.ts";
import { FerruleError, toFerruleError } from "../errors/error.ts";
import { isInterruption } from "../errors/interruption.ts";
import { Masker } from "../errors/masker.ts";
import { Secrets } from "../errors/secrets.ts";
import { Omissions, quoteClosingLines } from "../paging/omissions.ts";
import type { View } from "../paging/page.ts";
import { clip } from "../text/format.ts";
import { oneLine } from "../text/quote.ts";
import { clipTokens } from "../text/tokens.ts";
import { type AuditRecord, auditLog } from "./audit.ts";
import { joinContext } from "./context.ts";
import { type Caller, type Exchange, InputNeeded } from "./exchange.ts";
import { renameFlags } from "./flags.ts";
import { foldersOutside, userFolders } from "./folders.ts";
import type { Mount } from "./mount.ts";
import { reportProgress } from "./progress.ts";
import { Questions } from "./questions.ts";
import { type Instance, retain, Services, type SharedHost } from "./services.ts";
import type { Team } from "./team.ts";

export interface RuntimeOptions {
  env: Environment;
  readOnly: boolean;
  /** Full names of the only tools to offer. Empty for all. */
  tools: readonly string[];
  maxTokens: number;
  remote: boolean;
  hasTeam: boolean;
  /** Config files that no tool may touch. */
  privatePaths: readonly string[];
  /** Globs of files that no tool may read or change. */
  deny: readonly string[];
  unmask: boolean;
  log(message: string): void;
}

/** One pass through the pipeline. The handler names its target once the arguments are known. */
export interface Job {
  mount: Mount;
  effect: Effect;
  /** The name in the audit log. None for requests that are not worth a line, such as completions. */
  name?: string;
  target?: string | readonly string[] | undefined;
  budget?: number;
  /** Set by work that knows its outcome better than whether it threw. */
  outcome?: string | undefined;
}

/** What the pipeline gives a job's work. */
export interface JobTools {
  /** Builds the handler's context, and runs the server's `setup` if it has not run. Call it once. */
  context(): Promise<Call>;
  view: View & { omissions: Omissions };
  questions: Questions;
  /** Keeps the context usable after the job, until the returned function is called. */
  retainContext(): () => void;
}

export function scopeOf(server: ServerDefinition, effect: Effect): string {
  return `${server.namespace}:${effect === "read" ? "read" : "write"}`;
}

export function mayCall({ scopes }: Caller, server: ServerDefinition, effect: Effect): boolean {
  return scopes?.includes(scopeOf(server, effect)) ?? true;
}

/** The running state of some servers, and the steps that every kind of request goes through. */
export class Runtime {
  readonly mounts: readonly Mount[];
  readonly options: RuntimeOptions;
  readonly secrets = new Secrets();
  readonly masker: Masker;
  readonly listListeners = new Set<() => void>();
  /** Ferrule's own folder for what must be kept. */
  readonly stateDir: string;
  team: Team | undefined;
  readonly #audit: ReturnType<typeof auditLog>;
  readonly #hosts = new Map<Mount, SharedHost>();
  readonly #services = new Services();
  readonly #inFlight = new Set<Promise<unknown>>();

  constructor(mounts: readonly Mount[], options: RuntimeOptions) {
    checkNames(mounts.map(({ server }) => server));
    this.mounts = mounts;
    this.options = options;
    this.masker = new Masker(this.secrets, !options.unmask);
    const { state, cache } = userFolders(options.env);
    this.stateDir = state;
    this.#audit = auditLog(state, options.log);
    for (const mount of mounts) {
      const { server, settings } = mount;
      for (const [key, { type }] of Object.entries(server.settings)) {
        if (type === "secret" && settings[key]) this.secrets.add(String(settings[key]));
      }
      this.#hosts.set(mount, {
        env: options.env,
        stateDir: join(state, server.name),
        cacheDir: join(cache, server.name),
        privatePaths: [state, cache, ...options.privatePaths],
        deny: options.deny,
        masker: this.masker,
        remote: options.remote,
        readOnly: options.readOnly,
        hasTeam: options.hasTeam,
        share: async (...args) => this.team?.share(mount, ...args),
        resourcesChanged: () => {
          for (const listener of this.listListeners) listener();
        },
        addSecret: (value) => this.secrets.add(value),
        log: (message) => this.log(`${server.name}: ${message}`),
      });
    }
  }

  log(message: string): void {
    this.options.log(this.secrets.redact(message));
  }

  audit(record: AuditRecord): void {
    const safe = (text: string) => clip(this.secrets.redact(text), 500);
    this.#audit({ ...record, tool: safe(record.tool), target: record.target && safe(record.target) });
  }

  /** Starts the servers that have background work. A failure shows on their first call. */
  warmUp(): void {
    for (const [mount, host] of this.#hosts)
      if (mount.server.eager && !this.team?.connectUrl(mount)) this.#services.shared(mount, host);
  }

  /** Checks the scope, runs `work`, maps what it throws, and writes the audit line. */
  run<T>(job: Job, exchange: Exchange, work: (tools: JobTools) => Promise<T>): Promise<T> {
    const start = () => this.#run(job, exchange, work);
    const result = this.team ? this.team.runAs(job.mount, exchange.caller, start) : start();
    exchange.caller.work?.push(result);
    const forget = () => this.#inFlight.delete(result);
    this.#inFlight.add(result);
    result.then(forget, forget);
    return result;
  }

  async idle(): Promise<void> {
    while (this.#inFlight.size > 0) await Promise.allSettled(this.#inFlight);
  }

  async close(): Promise<void> {
    await this.idle();
    await this.#services.close();
  }

  async #run<T>(job: Job, exchange: Exchange, work: (tools: JobTools) => Promise<T>): Promise<T> {
    const { mount, effect, budget = this.options.maxTokens } = job;
    const { caller, signal } = exchange;
    const started = performance.now();
    const { progress, stop } = reportProgress(exchange.onProgress);
    const host = this.#hosts.get(mount) as SharedHost;
    const connectUrl = this.team?.connectUrl(mount);
    let instance: Instance | undefined;
    let release: (() => void) | undefined;
    const retainContext = () => retain(instance as Instance);
    const redact = (text: string) => this.secrets.redact(instance?.secrets?.redact(text) ?? text);
    // The server's own advice is about a token in its settings.
    const authFix = () => instance?.secrets && `The person can connect their account again at ${connectUrl}`;
    const view = this.#view(mount, budget, signal, redact, authFix);
    const questions = new Questions(exchange, host, mount.settings);
    const context = async () => {
      const { approve, ask, projectDirs } = questions;
      const { leftOut } = view;
      const hasScope = (scope: string) => caller.scopes?.includes(scope) ?? true;
      const call: Call = {
        signal,
        caller: caller.id,
        hasScope,
        addTarget(name) {
          job.target = [...new Set([job.target ?? [], name].flat())];
        },
        budget,
        progress,
        leftOut,
        approve,
        ask,
        projectDirs,
        addedDirs: () => (mount.defaultFolder ? foldersOutside(mount.defaultFolder, projectDirs()) : []),
      };
      const account = connectUrl && (await this.team?.accountOf(mount, caller));
      instance = account
        ? this.#services.forCaller(mount, host, caller.id, account)
        : this.#services.shared(mount, host);
      release = retainContext();
      const services = await instance.services;
      return joinContext(mount.server.context ? await mount.server.context(services, call) : services, call);
    };
    try {
      if (!mayCall(caller, mount.server, effect)) {
        const what = `The access token lacks the scope ${scopeOf(mount.server, effect)}`;
        throw new FerruleError("denied", what, "Sign in again and ask for that scope");
      }
      return await work({ context, view, questions, retainContext }).finally(() =>
        questions.throwIfStopped(),
      );
    } catch (thrown) {
      if (isInterruption(thrown) || signal.aborted) {
        job.outcome = signal.aborted ? (job.outcome ?? "cancelled") : "asked";
        // The client answers by itself, and the call's next round is logged.
        if (thrown instanceof InputNeeded && thrown.question.type === "roots") job.name = undefined;
        throw thrown;
      }
      const { kind, what, fix, details, retryAfter } = view.present(thrown);
      job.outcome ??= kind;
      // "Not found" means less when something was not looked at.
      const below = [details ?? [], view.omissions.lines].flat().join("\n");
      throw new FerruleError(kind, what, fix, { details: below, retryAfter });
    } finally {
      stop();
      release?.();
      const ms = Math.round(performance.now() - started);
      const target = job.target && [job.target].flat().join(", ");
      if (job.name) {
        const { id, name, client } = caller;
        const record = { caller: id, name, client, tool: job.name, target, outcome: job.outcome ?? "ok", ms };
        this.audit(record);
        this.team?.observe(record);
      }
    }
  }

  #view(
    { server, composed }: Mount,
    budget: number,
    signal: AbortSignal,
    redact: (text: string) => string,
    authFix: () => string | undefined,
  ): JobTools["view"] {
    const omissions = new Omissions(budget);
    const advice = (text: string) => renameFlags(redact(text), server, composed);
    return {
      budget,
      raw: false,
      signal,
      omissions,
      leftOut: (what, why, how) => omissions.add(redact(what), redact(why), advice(how)),
      present: (error) => {
        const { kind, what, fix, details, retryAfter, cause } = toFerruleError(error);
        // A fault's stack goes to the operator alone.
        if (kind === "internal") this.log(redact(cause instanceof Error ? String(cause.stack) : what));
        const short = (text: string, share: number) => clipTokens(text, (budget - omissions.tokens) * share);
        const shownFix = (kind === "auth" && authFix()) || advice(fix);
        return new FerruleError(kind, short(oneLine(redact(what)), 0.2), short(oneLine(shownFix), 0.3), {
          details: details && short(quoteClosingLines(redact(details)), 0.4),
          retryAfter,
        });
      },
    };
  }
}
