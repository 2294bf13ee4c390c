import { FerruleError, type Host, upstreamFetch } from "@ferrule/core";
import { rateLimited, retryAfterSeconds, toFerruleError } from "@ferrule/core/internal";
import type { Logger, WebClient } from "@slack/web-api";
import pLimit, { type LimitFunction } from "p-limit";
import { type Role, VARIABLES } from "./credentials.ts";
import { type ErrorBody, explain, isSlackError } from "./errors.ts";

/** Every method that is called: whether it is safe to repeat, and Slack's rate tier for it. */
const METHODS = {
  "assistant.search.context": { read: true, tier: 2 },
  "auth.test": { read: true, tier: "special" },
  "bookmarks.list": { read: true, tier: 3 },
  "bots.info": { read: true, tier: 3, perTeam: true },
  "chat.scheduledMessages.list": { read: true, tier: 3, perTeam: true },
  "conversations.history": { read: true, tier: 3 },
  "conversations.info": { read: true, tier: 3 },
  "conversations.list": { read: true, tier: 2, perTeam: true },
  "conversations.members": { read: true, tier: 4 },
  "conversations.replies": { read: true, tier: 3 },
  "files.info": { read: true, tier: 4 },
  "pins.list": { read: true, tier: 2 },
  "search.files": { read: true, tier: 2, perTeam: true },
  "search.messages": { read: true, tier: 2, perTeam: true },
  "slackLists.items.list": { read: true, tier: 2 },
  "usergroups.list": { read: true, tier: 2, perTeam: true },
  "usergroups.users.list": { read: true, tier: 2, perTeam: true },
  "users.conversations": { read: true, tier: 3, perTeam: true },
  "users.info": { read: true, tier: 4 },
  "users.list": { read: true, tier: 2, perTeam: true },
  "users.lookupByEmail": { read: true, tier: 3 },
  // These show nothing to anyone, however often they are called.
  "conversations.mark": { read: true, tier: 3 },
  "files.getUploadURLExternal": { read: true, tier: 4 },
  "conversations.open": { read: true, tier: 3 },
  "chat.delete": { read: false, tier: 3 },
  "chat.deleteScheduledMessage": { read: false, tier: 3 },
  "chat.postMessage": { read: false, tier: "special" },
  "chat.scheduleMessage": { read: false, tier: 3 },
  "chat.update": { read: false, tier: 3 },
  "files.completeUploadExternal": { read: false, tier: 4 },
  "reactions.add": { read: false, tier: 3 },
  "reactions.remove": { read: false, tier: 2 },
} as const;

export type Method = keyof typeof METHODS;
export type Arguments = Record<string, unknown>;

/** What each tier allows the whole app in a minute. A few methods have a limit of their own, of some hundreds. */
const PER_MINUTE = { 2: 20, 3: 50, 4: 100, special: 300 } as const;
/** The part of that which may be in flight at once. */
const BURST = 1 / 5;
const STALE_ACCOUNT = ["token_expired", "token_revoked", "invalid_auth", "missing_scope"];
const SHORT_PAUSE_MS = 2000;
const NEVER_ABORTED = new AbortController().signal;

export interface Endpoint {
  apiUrl: URL;
  teamId: string | undefined;
  host: Pick<Host, "share" | "account">;
}

// The default logger writes to stdout, which is the protocol's. Every failure is thrown as well.
const ignore = () => {};
const SILENT = { debug: ignore, info: ignore, warn: ignore, error: ignore } as unknown as Logger;

const methodOf = ({ pathname }: URL) => pathname.split("/").at(-1) as Method;

/** Slack's Web API under one token. */
export class Client {
  readonly role: Role;
  readonly token: string;
  readonly endpoint: Endpoint;
  readonly #clients = new WeakMap<AbortSignal, WebClient>();
  readonly #queues = new Map<Method, LimitFunction>();
  readonly #pausedUntil = new Map<Method, number>();

  constructor(role: Role, token: string, endpoint: Endpoint) {
    this.role = role;
    this.token = token;
    this.endpoint = endpoint;
  }

  /** Leave `signal` out for a write, and for an answer that other calls share. */
  async call<T>(method: Method, args: Arguments = {}, signal = NEVER_ABORTED): Promise<T> {
    const limit = PER_MINUTE[METHODS[method].tier];
    await this.endpoint.host.share(method, limit, 60);
    const queue = this.#queues.get(method) ?? pLimit(limit * BURST);
    this.#queues.set(method, queue);
    return queue(() => this.#send(method, args, signal)) as Promise<T>;
  }

  async #send(method: Method, args: Arguments, signal: AbortSignal): Promise<unknown> {
    const pause = (this.#pausedUntil.get(method) ?? 0) - Date.now();
    if (pause > SHORT_PAUSE_MS) throw rateLimited("Slack", Math.ceil(pause / 1000));
    if (pause > 0) await new Promise((resume) => setTimeout(resume, pause));
    const team = "perTeam" in METHODS[method] && { team_id: this.endpoint.teamId };
    try {
      return await (await this.#clientFor(signal)).apiCall(method, { ...team, ...args });
    } catch (thrown) {
      signal.throwIfAborted();
      const error = toFerruleError(thrown);
      if (error.kind !== "internal") throw error;
      const { data, statusCode } = thrown as { data?: ErrorBody; statusCode?: number };
      const refused = data ?? { error: statusCode ? `http_${statusCode}` : "" };
      const explained = explain(method, this.role, METHODS[method].read, refused);
      const { account } = this.endpoint.host;
      if (!account || !isSlackError(explained, ...STALE_ACCOUNT)) throw explained;
      // The next call is set up with the new token.
      const isRenewed = explained.code === "token_expired" && (await account.renew());
      const what = explained.what.replace(VARIABLES.user, "your connected account");
      throw new FerruleError(
        "auth",
        what,
        isRenewed ? "It has been renewed, so try again" : "Connect the account again",
      );
    }
  }

  async #clientFor(signal: AbortSignal): Promise<WebClient> {
    const { WebClient } = await import("@slack/web-api");
    const client =
      this.#clients.get(signal) ??
      new WebClient(this.token, {
        slackApiUrl: this.endpoint.apiUrl.href,
        // Its own retries would send a post twice. Timeouts and safe retries come with this fetch.
        retryConfig: { retries: 0 },
        rejectRateLimitedCalls: true,
        allowAbsoluteUrls: false,
        logger: SILENT,
        fetch: upstreamFetch({
          service: "Slack",
          signal: signal === NEVER_ABORTED ? undefined : signal,
          isRead: (url) => METHODS[methodOf(url)].read,
          // Slack limits each method on its own, so the others go on.
          throttled: async (url, { status, headers }) => {
            if (status !== 429) return undefined;
            const seconds = retryAfterSeconds(headers) ?? 60;
            this.#pausedUntil.set(methodOf(url), Date.now() + seconds * 1000);
            return seconds;
          },
        }),
      });
    this.#clients.set(signal, client);
    return client;
  }
}
