import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Account } from "../../define/account.ts";
import { FerruleError } from "../../errors/error.ts";
import type { Store } from "../store/store.ts";
import { type Provider, TOKEN_TIMEOUT_MS, type Tokens } from "./provider.ts";
import { sealer } from "./seal.ts";

/** Short, since some services accept a used refresh token for a moment, which saves it from a killed replica. */
const LEASE_MS = 2000;
const WAIT_MS = 2 * (TOKEN_TIMEOUT_MS + LEASE_MS);
const POLL_MS = 25;
const SAVE_AGAIN_AFTER_MS = 500;
const SAVE_WITHIN_MS = 3_600_000;

export interface AccountsOptions {
  store: Store;
  secret: string;
  issuer: string;
  /** The server's name. */
  name: string;
  provider: Provider;
  connectUrl: string;
}

/** Callers' tokens for one service. Each call reads the store, so a disconnection holds at once on every replica. */
export class Accounts {
  readonly options: AccountsOptions;
  readonly #sealer: ReturnType<typeof sealer<Tokens>>;
  /** Decrypted tokens, so that a call need not decrypt them again. */
  readonly #opened = new LRUCache<string, { sealed: string; tokens: Tokens | undefined }>({ max: 10_000 });
  /** Callers whose refresh is in other hands, and will be checked on. */
  readonly #awaited = new Set<string>();

  constructor(options: AccountsOptions) {
    this.options = options;
    this.#sealer = sealer(options.secret, "accounts");
  }

  async isConnected(caller: string): Promise<boolean> {
    const { tokens } = await this.#read(caller);
    return !!tokens && (!!tokens.refresh || !hasExpired(tokens));
  }

  /** Connects the caller's account, or with no tokens disconnects it. */
  async set(caller: string, tokens: Tokens | undefined): Promise<void> {
    while (!(await this.#write(caller, (await this.#read(caller)).sealed, tokens)));
  }

  async accountOf(caller: string): Promise<Account> {
    const token = await this.#tokenOf(caller);
    return { token, renew: () => this.#newerToken(caller, token) };
  }

  async #tokenOf(caller: string): Promise<string> {
    for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const { tokens, sealed } = await this.#read(caller);
      const isValid = !!tokens && !hasExpired(tokens);
      if (!tokens || (!isValid && !tokens.refresh)) {
        const { provider, connectUrl } = this.options;
        throw new FerruleError(
          "auth",
          `You have no account connected for ${provider.service.title}`,
          `The person can connect theirs at ${connectUrl}`,
        );
      }
      if (!tokens.refresh || Date.now() < (tokens.refreshAt ?? Number.POSITIVE_INFINITY))
        return tokens.access;
      const outcome = await this.#refresh(caller, sealed, tokens.access, tokens.refresh).catch((error) => {
        if (!isValid) throw error;
        return "failed";
      });
      if (outcome === "busy") this.#checkLater(caller);
      if ((outcome === "busy" || outcome === "failed") && isValid) return tokens.access;
      if (typeof outcome === "object") return outcome.access;
    }
    throw new FerruleError("unavailable", "Your account's token is still being renewed", "Try again shortly");
  }

  /** Takes the refresh over if its replica was killed, without waiting for the caller's next call. */
  #checkLater(caller: string): void {
    if (this.#awaited.has(caller)) return;
    this.#awaited.add(caller);
    setTimeout(() => {
      this.#awaited.delete(caller);
      this.#tokenOf(caller).catch(() => {});
    }, LEASE_MS).unref();
  }

  /** A refresh token works once, so only the holder of a lease may use it. */
  async #refresh(
    caller: string,
    sealed: string | undefined,
    access: string,
    refresh: string,
  ): Promise<Tokens | "busy" | "changed"> {
    const { store, provider } = this.options;
    const lease = `refresh:${this.#keyOf(caller)}`;
    const holder = randomUUID();
    if (!(await store.swap(lease, undefined, holder, LEASE_MS))) return "busy";
    // A lease that cannot be renewed or released expires by itself.
    const setLease = (value?: string) => store.swap(lease, holder, value, LEASE_MS).catch(() => {});
    const renewal = setInterval(() => setLease(holder), LEASE_MS / 4).unref();
    const release = () => {
      clearInterval(renewal);
      return setLease();
    };
    let retrying: Promise<void> | undefined;
    try {
      if ((await this.#read(caller)).sealed !== sealed) return "changed";
      const tokens = await provider.refresh(refresh);
      // A refused refresh does not delete the entry: another replica may still have to save the new tokens.
      const save = () => this.#replace(caller, sealed, access, tokens ?? { access, expiresAt: 0 });
      const isSaved = await save().catch((error) => {
        retrying = retryUntilSaved(save);
        throw error;
      });
      return (isSaved && tokens) || "changed";
    } finally {
      if (retrying) void retrying.then(release);
      else await release();
    }
  }

  /** Saves the tokens that follow `access`, unless the caller has disconnected or connected again since. */
  async #replace(
    caller: string,
    sealed: string | undefined,
    access: string,
    tokens: Tokens,
  ): Promise<boolean> {
    // No read comes first, since until this write only this process has working tokens.
    for (let expected = sealed; !(await this.#write(caller, expected, tokens)); ) {
      const stored = await this.#read(caller);
      if (stored.tokens?.access !== access) return false;
      expected = stored.sealed;
    }
    return true;
  }

  /** A refresh can end the old token while a call is still using it. */
  async #newerToken(caller: string, token: string): Promise<string | undefined> {
    const isRefreshing = () => this.options.store.get(`refresh:${this.#keyOf(caller)}`);
    while (await isRefreshing()) await sleep(POLL_MS);
    const current = await this.#tokenOf(caller);
    return current === token ? undefined : current;
  }

  #keyOf(caller: string): string {
    const { name, issuer, provider } = this.options;
    // With the token address, so that no token goes to another host after the settings change.
    return `account:${JSON.stringify([name, provider.service.tokenUrl, issuer, caller])}`;
  }

  async #read(caller: string): Promise<{ sealed?: string; tokens?: Tokens | undefined }> {
    const key = this.#keyOf(caller);
    const sealed = await this.options.store.get(key);
    if (sealed === undefined) return {};
    const known = this.#opened.get(caller);
    if (known?.sealed === sealed) return known;
    const opened = { sealed, tokens: await this.#sealer.open(sealed, key) };
    this.#opened.set(caller, opened);
    return opened;
  }

  async #write(caller: string, expected: string | undefined, tokens: Tokens | undefined): Promise<boolean> {
    const key = this.#keyOf(caller);
    return this.options.store.swap(key, expected, tokens && (await this.#sealer.seal(tokens, key)));
  }
}

function hasExpired({ expiresAt = Number.POSITIVE_INFINITY }: Tokens): boolean {
  return Date.now() >= expiresAt;
}

/** After a refresh this process has the only working tokens, so it keeps them while the store is down. */
async function retryUntilSaved(save: () => Promise<unknown>): Promise<void> {
  for (const deadline = Date.now() + SAVE_WITHIN_MS; Date.now() < deadline; ) {
    await sleep(SAVE_AGAIN_AFTER_MS, undefined, { ref: false });
    try {
      return void (await save());
    } catch {
      // The store is still down.
    }
  }
}
