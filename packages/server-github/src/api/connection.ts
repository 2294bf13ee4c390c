import type { Host } from "@ferrule/core";
import type { Octokit } from "@octokit/rest";
import { LRUCache } from "lru-cache";
import pLimit from "p-limit";
import manifest from "../../package.json" with { type: "json" };
import { needsToken } from "./errors.ts";
import { Etags } from "./etags.ts";
import type { GitHubHost } from "./host.ts";
import { RateLimits } from "./limits.ts";

const PARALLEL_REQUESTS = 12;

/** What all calls with one token share. */
export class Connection {
  readonly octokit: Octokit;
  readonly host: GitHubHost;
  readonly hasToken: boolean;
  readonly etags = new Etags();
  readonly limits: RateLimits;
  /** Set for a caller's connected account. */
  readonly account: Host["account"];
  readonly queue = pLimit(PARALLEL_REQUESTS);
  /** The commit at which each caller read a pull request. A size, unlike `max`, reserves no memory. */
  readonly commitsRead = new LRUCache<string, string>({ maxSize: 1000, sizeCalculation: () => 1 });
  login: string | undefined;

  constructor(
    Client: typeof Octokit,
    host: GitHubHost,
    token: string | undefined,
    { account, share }: Partial<Host> = {},
  ) {
    if (token && !/^[!-~]+$/.test(token))
      throw needsToken(host, "The token holds a space or a stray character");
    const quiet = () => {};
    this.host = host;
    this.account = account;
    // A connected account has limits of its own.
    this.limits = new RateLimits(account ? undefined : share);
    this.hasToken = token !== undefined;
    this.octokit = new Client({
      auth: token,
      baseUrl: host.rest,
      userAgent: `ferrule-github/${manifest.version}`,
      log: { debug: quiet, info: quiet, warn: quiet, error: quiet },
      // Each call brings its guarded fetch. There is no other way out.
      request: { fetch: () => Promise.reject(new Error("Unguarded request")) },
    });
  }
}
