/** How a caller connects their own account at a service: its OAuth 2 endpoints, and the operator's client there. */
export interface OAuthService {
  /** The service's name, as people know it. */
  title: string;
  clientId: string;
  clientSecret: string | undefined;
  authorizeUrl: string;
  tokenUrl: string;
  /** Added to the authorization request, such as `scope`. */
  parameters?: Record<string, string>;
  /** False for a service that does not take PKCE from a client with a secret. */
  pkce?: boolean;
  /** Finds the standard fields (`access_token` and so on) in a token response that has them elsewhere. */
  tokensIn?(response: Record<string, unknown>): unknown;
}

/** The connected account of the one caller that a `setup` is for. */
export interface Account {
  token: string;
  /** Gives the token that has replaced this one, if any has. Pass it to `upstreamFetch` as `renewToken`. */
  renew(): Promise<string | undefined>;
}
