import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Account } from "../../define/account.ts";
import { FerruleError } from "../../errors/error.ts";
import type { Store } from "../store/store.ts";
import { type Provider, TOKEN_TIMEOUT_MS, type Tokens } from "./provider.ts";
import { sealer } from "./seal.ts";

/** Longer than a refresh can take, and short enough that a killed replica holds nobody up for long. */
const LEASE_MS = TOKEN_TIMEOUT_MS + 2000;
const POLL_MS = 25;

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
  /** Spares each call the decryption. */
  readonly #opened = new LRUCache<string, { sealed: string; tokens: Tokens | undefined }>({ max: 10_000 });

  constructor(options: AccountsOptions) {
    this.options = options;
    this.#sealer = sealer(options.secret, "accounts");
  }

  async isConnected(caller: string): Promise<boolean> {
    return (await this.#read(caller)).tokens !== undefined;
  }

  /** Connects the caller's account, or with no tokens disconnects it. */
  async set(caller: string, tokens: Tokens | undefined): Promise<void> {
    while (!(await this.#write(caller, (await this.#read(caller)).sealed, tokens)));
  }

  async accountOf(caller: string): Promise<Account> {
    const token = await this.#tokenOf(caller);
    return { token, renew: () => this.#successorOf(caller, token) };
  }

  async #tokenOf(caller: string): Promise<string> {
    for (const deadline = Date.now() + LEASE_MS * 2; Date.now() < deadline; await sleep(POLL_MS)) {
      const { tokens, sealed } = await this.#read(caller);
      const isValid = Date.now() < (tokens?.expiresAt ?? Number.POSITIVE_INFINITY);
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
      const outcome = await this.#refresh(caller, sealed, tokens.refresh).catch((error) => {
        if (!isValid) throw error;
        return "busy";
      });
      if (outcome === "busy" && isValid) return tokens.access;
      if (typeof outcome === "object") return outcome.access;
    }
    throw new FerruleError("unavailable", "Your account's token is still being renewed", "Try again shortly");
  }

  /** A refresh token works once, so only the holder of a lease may use it. */
  async #refresh(
    caller: string,
    sealed: string | undefined,
    refresh: string,
  ): Promise<Tokens | "busy" | "changed"> {
    const { store, provider } = this.options;
    const lease = `refresh:${this.#keyOf(caller)}`;
    const holder = randomUUID();
    if (!(await store.swap(lease, undefined, holder, LEASE_MS))) return "busy";
    try {
      if ((await this.#read(caller)).sealed !== sealed) return "changed";
      const tokens = await provider.refresh(refresh);
      // If the caller has disconnected meanwhile, that stands.
      return ((await this.#write(caller, sealed, tokens)) && tokens) || "changed";
    } finally {
      await store.swap(lease, holder, undefined);
    }
  }

  /** A refresh can end the old token while a call is still using it. */
  async #successorOf(caller: string, token: string): Promise<string | undefined> {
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
