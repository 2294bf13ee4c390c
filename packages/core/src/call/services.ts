// Keeps what each server's `setup` returned: one for the process, or one for each caller with a connected account.
import type { Account } from "../define/account.ts";
import type { Host } from "../define/context.ts";
import { Secrets } from "../errors/secrets.ts";
import type { Mount } from "./mount.ts";

const CALLERS_KEPT = 1000;

/** Each instance has its own `onClose`. */
export type SharedHost = Omit<Host, "onClose">;

export interface Instance {
  services: Promise<unknown>;
  token: string | undefined;
  /** A caller's own credentials. They stay out of the process's list, which every caller's text is checked against. */
  secrets: Secrets | undefined;
  cleanUps: (() => unknown)[];
  /** The calls and subscriptions that use it, and the cache while it is there. */
  users: number;
}

export class Services {
  /** Least recently used first. */
  readonly #byCaller = new Map<string, Instance>();
  readonly #shared = new Map<string, Instance>();

  shared(mount: Mount, host: SharedHost): Instance {
    const { name } = mount.server;
    return this.#shared.get(name) ?? this.#start(this.#shared, name, mount, host);
  }

  /** A new token, after a refresh or another connection, runs `setup` again, so no cache outlives its account. */
  forCaller(mount: Mount, host: SharedHost, caller: string, account: Account): Instance {
    const key = `${mount.server.name} ${caller}`;
    const kept = this.#byCaller.get(key);
    if (kept?.token === account.token) {
      this.#byCaller.delete(key);
      this.#byCaller.set(key, kept);
      return kept;
    }
    this.#drop(key);
    for (const oldest of this.#byCaller.keys()) {
      if (this.#byCaller.size < CALLERS_KEPT) break;
      this.#drop(oldest);
    }
    // Without the operator's own tokens, a server has nothing to fall back to.
    const isSecret = (name: string) => mount.server.settings[name]?.type === "secret";
    const settings = Object.fromEntries(Object.entries(mount.settings).filter(([name]) => !isSecret(name)));
    return this.#start(this.#byCaller, key, { ...mount, settings }, { ...host, account });
  }

  async close(): Promise<void> {
    await Promise.all([...this.#shared.values(), ...this.#byCaller.values()].map(stop));
  }

  #start(
    instances: Map<string, Instance>,
    key: string,
    { server, settings }: Mount,
    host: SharedHost,
  ): Instance {
    const cleanUps: Instance["cleanUps"] = [];
    const own: Host = { ...host, onClose: (cleanUp) => void cleanUps.push(cleanUp) };
    const token = host.account?.token;
    const secrets = token === undefined ? undefined : new Secrets();
    if (host.account && secrets) {
      const { account } = host;
      own.account = {
        ...account,
        async renew() {
          const newer = await account.renew();
          if (newer) secrets.add(newer);
          return newer;
        },
      };
      own.addSecret = (value) => secrets.add(value);
      own.log = (message) => host.log(secrets.redact(message));
      secrets.add(account.token);
    }
    const services = (async () => server.setup?.(settings, own))();
    const instance = { services, token, secrets, cleanUps, users: 1 };
    instances.set(key, instance);
    // The next call tries again.
    instance.services.catch(() => {
      if (instances.get(key) === instance) instances.delete(key);
      return stop(instance);
    });
    return instance;
  }

  #drop(key: string): void {
    const instance = this.#byCaller.get(key);
    this.#byCaller.delete(key);
    if (instance) release(instance);
  }
}

/** Puts off an instance's clean-up until the returned function is called. */
export function retain(instance: Instance): () => void {
  instance.users++;
  return () => release(instance);
}

function release(instance: Instance): void {
  if (--instance.users === 0) void stop(instance);
}

async function stop({ services, cleanUps }: Instance): Promise<void> {
  await Promise.allSettled([services]);
  await Promise.allSettled(cleanUps.splice(0).map(async (cleanUp) => cleanUp()));
}
