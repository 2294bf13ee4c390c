import * as oauth from "openid-client";
import * as z from "zod";
import { FerruleError } from "../../errors/error.ts";
import { secureUrl } from "../../upstream/address.ts";
import { upstreamFetch } from "../../upstream/fetch.ts";
import type { CommonSettings } from "../options.ts";

/** After a failure, and for an unknown key, the issuer is asked again no more often than this. */
export const REFETCH_AFTER_MS = 2000;

const Metadata = z.looseObject({
  issuer: z.string(),
  jwks_uri: z.string(),
  authorization_endpoint: z.string().optional(),
  token_endpoint: z.string().optional(),
  introspection_endpoint: z.string().optional(),
});

/** The identity provider. It is first contacted when a token or a browser arrives. */
export class Issuer {
  readonly id: string;
  readonly fetch = upstreamFetch({ service: "The issuer", timeoutMs: 5000, maxBytes: 1024 * 1024 });
  readonly #url: URL;
  readonly #settings: CommonSettings;
  #client: Promise<oauth.Configuration> | undefined;

  constructor(id: string, settings: CommonSettings) {
    this.id = id;
    this.#url = secureUrl(id, "--oauth-issuer");
    this.#settings = settings;
  }

  /** The issuer's metadata, with Ferrule's own client there. */
  client(): Promise<oauth.Configuration> {
    if (!this.#client) {
      this.#client = this.#discover();
      this.#client.catch(() => setTimeout(() => (this.#client = undefined), REFETCH_AFTER_MS).unref());
    }
    return this.#client;
  }

  /** Who an access token or an ID token is about. */
  personOf(claims: Record<string, unknown>): { id: string; name: string | undefined } | undefined {
    const first = (names: readonly string[]) =>
      names.map((name) => claims[name]).find((value) => typeof value === "string" && value) as
        | string
        | undefined;
    const named = this.#settings.oauthSubjectClaim;
    const subject = first(named.length > 0 ? named : ["sub"]);
    return subject
      ? { id: `oauth:${subject}`, name: first(["email", "preferred_username", "username", "name"]) }
      : undefined;
  }

  async #discover(): Promise<oauth.Configuration> {
    const { origin, pathname } = this.#url;
    const path = pathname.replace(/\/$/, "");
    let problem = "publishes no metadata with a jwks_uri";
    for (const location of [
      `${path}/.well-known/openid-configuration`,
      `/.well-known/oauth-authorization-server${path}`,
    ]) {
      const response = await this.fetch(origin + location);
      const metadata = Metadata.safeParse(await response.json().catch(() => undefined)).data;
      if (metadata?.issuer === this.id) return this.#configure(metadata);
      if (metadata) problem = `calls itself ${metadata.issuer}, which --oauth-issuer must match exactly`;
    }
    throw new FerruleError("unavailable", `The issuer ${problem}`, "The operator must correct that");
  }

  #configure(metadata: z.output<typeof Metadata>): oauth.Configuration {
    for (const name of Metadata.keyof().options) if (metadata[name]) secureUrl(metadata[name], name);
    const { oauthClientId = "unused", oauthClientSecret = "" } = this.#settings;
    const server = metadata as oauth.ServerMetadata;
    // Basic is the standard's default, and some issuers allow a client only the way that it was registered with.
    const takesBasic = server.token_endpoint_auth_methods_supported?.includes("client_secret_basic") ?? true;
    const method = oauthClientSecret
      ? (takesBasic ? oauth.ClientSecretBasic : oauth.ClientSecretPost)(oauthClientSecret)
      : oauth.None();
    const client = new oauth.Configuration(server, oauthClientId, undefined, method);
    // Each address was checked above, and may be plain HTTP on this machine.
    oauth.allowInsecureRequests(client);
    client[oauth.customFetch] = this.fetch as oauth.CustomFetch;
    return client;
  }
}
