import { AsyncLocalStorage } from "node:async_hooks";
import type { App } from "../../call/app.ts";
import type { Team } from "../../call/team.ts";
import { FerruleError } from "../../errors/error.ts";
import { Accounts } from "../accounts/accounts.ts";
import { connectPages } from "../accounts/connect.ts";
import { Provider } from "../accounts/provider.ts";
import type { CommonSettings } from "../options.ts";
import { takeShare } from "../store/rates.ts";
import type { Store } from "../store/store.ts";
import { SHARED_CALLER } from "./auth.ts";
import type { Issuer } from "./issuer.ts";

interface TeamOptions {
  settings: CommonSettings;
  /** The address of `/connect`. */
  base: URL;
  store: Store;
  issuer: Issuer | undefined;
  observe: Team["observe"];
}

/** Gives the pipeline its connected accounts and fair shares. Returns the pages, if any service has accounts. */
export function setUpTeam({ runtime }: App, { settings, base, store, issuer, observe }: TeamOptions) {
  const { httpSecret: secret, oauthClientId } = settings;
  const accounts = new Map<string, Accounts>();
  for (const { server, settings: own } of runtime.mounts) {
    const service = server.oauth?.(own, runtime.options);
    if (!service) continue;
    if (!issuer || !oauthClientId || !secret) {
      const fix = "Give --oauth-issuer, --oauth-client-id and FERRULE_HTTP_SECRET";
      throw new FerruleError("invalid", `Connected ${service.title} accounts are not fully set up`, fix);
    }
    const { name } = server;
    accounts.set(
      name,
      new Accounts({
        store,
        secret,
        issuer: issuer.id,
        name,
        provider: new Provider(service),
        connectUrl: `${base}/${name}`,
      }),
    );
  }

  // One API client may serve every caller, so it cannot pass the caller to `share` itself.
  const currentCaller = new AsyncLocalStorage<string>();
  runtime.team = {
    observe,
    connectUrl: ({ server }) => accounts.get(server.name)?.options.connectUrl,
    async accountOf({ server }, { id }) {
      if (id !== SHARED_CALLER) return (accounts.get(server.name) as Accounts).accountOf(id);
      throw new FerruleError(
        "auth",
        "The shared token is nobody's, so it has no account",
        "Sign in through OAuth",
      );
    },
    runAs: ({ server }, { id }, work) => (issuer && !server.local ? currentCaller.run(id, work) : work()),
    async share({ server }, name, limit, seconds) {
      const caller = currentCaller.getStore();
      if (caller) await takeShare(store, caller, `${server.name} ${name}`, limit, seconds);
    },
  };

  if (accounts.size === 0 || !issuer || !secret) return undefined;
  return connectPages({
    base,
    secret,
    accounts,
    issuer: () => issuer.client(),
    personOf: (claims) => issuer.personOf(claims),
    audit: (caller, tool, target) => runtime.audit({ caller, tool, target, outcome: "ok", ms: 0 }),
  });
}
