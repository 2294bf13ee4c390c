import { FerruleError, type Host } from "@ferrule/core";
import { rateLimited, retryAfterSeconds } from "@ferrule/core/internal";

const MINUTE = 60_000;
const WRITES_A_MINUTE = 80;
const SHORT_WAIT_SECONDS = 2;

/** Code search, other searches, GraphQL and the rest each have a quota of their own. */
const quotaOf = ({ pathname }: URL) =>
  pathname.includes("/repos/") ? "" : (/\/(?:search\/code|search|graphql)\b/.exec(pathname)?.[0] ?? "");

/** GitHub's limits for one token, by quota: a name, a number of requests, and the seconds that they count for. */
const SHARED_LIMITS: Record<string, Parameters<Host["share"]>> = {
  "": ["requests", 5000, 3600],
  "/graphql": ["GraphQL requests", 5000, 3600],
  "/search": ["searches", 30, 60],
  "/search/code": ["code searches", 10, 60],
};

const secondsUntil = (time: number) => Math.ceil((time - Date.now()) / 1000);

/** Keeps the process within GitHub's rate limits: going on after being told to wait gets a token banned. */
export class RateLimits {
  readonly #closedUntil = new Map<string, number>();
  #writes: number[] = [];
  readonly #share: Host["share"] | undefined;

  constructor(share?: Host["share"]) {
    this.#share = share;
  }

  /** Where several people use one token, throws once the caller has had their part of a limit. */
  async takeShare(url: URL, isWrite: boolean): Promise<void> {
    await this.#share?.(...(SHARED_LIMITS[quotaOf(url)] as Parameters<Host["share"]>));
    if (isWrite) await this.#share?.("writes", WRITES_A_MINUTE, 60);
  }

  writesLeft(): number {
    this.#writes = this.#writes.filter((time) => time > Date.now() - MINUTE);
    return WRITES_A_MINUTE - this.#writes.length;
  }

  /** Throws if the request would be refused anyway. */
  admit(url: URL, isWrite: boolean): void {
    const closedFor = secondsUntil(this.#closedUntil.get(quotaOf(url)) ?? 0);
    if (closedFor > 0) throw rateLimited("GitHub", closedFor);
    if (!isWrite) return;
    if (this.writesLeft() === 0) {
      const seconds = secondsUntil((this.#writes[0] as number) + MINUTE);
      const what = `This server sends at most ${WRITES_A_MINUTE} writes a minute, to stay within GitHub's limit`;
      throw new FerruleError("rate_limited", what, `Try again in ${seconds} s`, { retryAfter: seconds });
    }
    this.#writes.push(Date.now());
  }

  /** Gives the seconds to wait, if the response reports a limit. */
  async observe(url: URL, response: Response): Promise<number | undefined> {
    const { status, headers } = response;
    // GraphQL reports a limit inside a 200. In anyone's text, the quotes would be escaped.
    const isGraphqlLimit =
      quotaOf(url) === "/graphql" && /"type": ?"RATE_LIMIT/.test(await response.clone().text());
    if (status !== 403 && status !== 429 && !isGraphqlLimit) return undefined;
    let seconds = retryAfterSeconds(headers);
    if (headers.get("x-ratelimit-remaining") === "0" && headers.has("x-ratelimit-reset")) {
      const now = Date.parse(headers.get("date") ?? "") || Date.now();
      seconds ??= Math.max(1, Math.ceil(Number(headers.get("x-ratelimit-reset")) - now / 1000));
    }
    if (status === 429 || isGraphqlLimit || /rate limit/i.test(await response.clone().text())) seconds ??= 60;
    if (seconds && seconds > SHORT_WAIT_SECONDS)
      this.#closedUntil.set(quotaOf(url), Date.now() + seconds * 1000);
    return seconds;
  }
}
