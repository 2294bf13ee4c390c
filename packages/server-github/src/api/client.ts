import {
  type Call,
  clip,
  type ErrorKind,
  FerruleError,
  type Fetch,
  isFerruleError,
  type LeftOut,
  upstreamFetch,
} from "@ferrule/core";
import type { Endpoints } from "@octokit/types";
import type { Connection } from "./connection.ts";
import { type Answers, MUTATIONS, QUERIES } from "./documents.ts";
import { explain, GitHubError, needsToken, resultOrError } from "./errors.ts";
import { guard, isRead } from "./guard.ts";
import type { GitHubHost } from "./host.ts";
import { permissionFor, type ReadRoute, type WriteRoute } from "./routes.ts";
import type { RepoScope } from "./scope.ts";
import { nameOf, type Repo, repoOf } from "./types.ts";

type Route = ReadRoute | WriteRoute;
export type Params<R extends Route> = Endpoints[R]["parameters"];
export type Data<R extends Route> = Endpoints[R]["response"]["data"];

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
const MAX_LOG_BYTES = 1024 * 1024 * 1024;
const GRAPHQL_KINDS: Record<string, ErrorKind> = {
  NOT_FOUND: "not_found",
  FORBIDDEN: "denied",
  INSUFFICIENT_SCOPES: "denied",
  RATE_LIMITED: "rate_limited",
};

/** The GitHub client of one call. Every request passes the guard. */
export class Api {
  readonly host: GitHubHost;
  readonly hasToken: boolean;
  readonly leftOut: LeftOut;
  readonly #connection: Connection;
  readonly #scope: RepoScope;
  readonly #signal: AbortSignal;
  readonly #writable = new Set<string>();
  readonly #related = new Set<string>();
  #serverTime: number | undefined;

  constructor(
    connection: Connection,
    scope: RepoScope,
    { signal, leftOut }: Pick<Call, "signal" | "leftOut">,
  ) {
    this.leftOut = leftOut;
    this.host = connection.host;
    this.hasToken = connection.hasToken;
    this.#connection = connection;
    this.#scope = scope;
    this.#signal = signal;
  }

  /** Lets this call write to a repository. Only the write policy calls it. */
  allowWrites(repo: Repo): void {
    this.#writable.add(nameOf(repo).toLowerCase());
  }

  /** Counts a fork or the parent of a repository in scope as in scope, for this call. */
  allowRelated(fork: Repo): void {
    this.#related.add(nameOf(fork).toLowerCase());
  }

  /** Waits for a part that the reply can do without. If it fails, the reply says that `what` was left out. */
  async optional<T>(what: string, work: Promise<T>): Promise<T | undefined> {
    const result = await resultOrError(work);
    if (!isFerruleError(result)) return result;
    this.leftOutBecause(what, result);
    return undefined;
  }

  leftOutBecause(what: string, error: FerruleError): void {
    this.leftOut(what, error instanceof GitHubError ? error.answer : error.what, error.fix);
  }

  async get<R extends ReadRoute>(route: R, params: Params<R>): Promise<Data<R>> {
    return (await this.page(route, params)).data;
  }

  async page<R extends ReadRoute>(route: R, params: Params<R>, accept?: string) {
    const { data, headers } = await this.#request(route, params, accept);
    return { data: await this.#json<Data<R>>(data, true), link: headers.link ?? "" };
  }

  async bytes<R extends ReadRoute>(route: R, params: Params<R>): Promise<Uint8Array> {
    const { data } = await this.#request(route, params, "application/vnd.github.raw+json");
    return new Uint8Array(await new Response(data).arrayBuffer());
  }

  async log(repo: Repo, job_id: number): Promise<ReadableStream<Uint8Array> | null> {
    const route = "GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs";
    return (await this.#request(route, { ...repo, job_id }, undefined, this.#fetch(true))).data;
  }

  /** Sends a write once. If its answer is lost, `look` searches for what it would have made since then. */
  async write<R extends WriteRoute, Found = never>(
    route: R,
    params: Params<R>,
    look?: (since: string) => Promise<Found | undefined>,
  ): Promise<Data<R> | Found> {
    const since = new Date(this.#serverTime ?? Date.now()).toISOString().replace(/\.\d+/, "");
    try {
      const { data, status } = await this.#request(route, params);
      if (status >= 300) throw new FerruleError("conflict", "The target has just moved", "Repeat the call");
      return await this.#json<Data<R>>(data, false);
    } catch (error) {
      const found = isFerruleError(error, "unknown_outcome") && (await look?.(since).catch(() => undefined));
      if (found) return found;
      throw error;
    }
  }

  async graphql<Name extends keyof Answers>(name: Name, variables: object = {}): Promise<Answers[Name]> {
    if (!this.hasToken) throw needsToken(this.host, "GitHub's GraphQL API needs a token");
    const body = { query: { ...QUERIES, ...MUTATIONS }[name], variables };
    const permission = name in MUTATIONS ? "Pull requests and Contents: write" : "Pull requests: read";
    const response = await this.#send(
      "POST {+to}",
      { to: this.host.graphql, ...body },
      "GraphQL",
      permission,
    );
    type Answer = { data?: Answers[Name]; errors?: { type?: string; message: string }[] };
    const { data, errors: [error] = [] } = await this.#json<Answer>(response.data, name in QUERIES);
    if (data && !error) return data;
    const kind = GRAPHQL_KINDS[error?.type ?? ""] ?? "unavailable";
    const fix = kind === "denied" ? `The token may lack the permission ${permission}` : "Try again later";
    throw new FerruleError(kind, `GraphQL failed (${clip(error?.message ?? "no data", 200)})`, fix);
  }

  /** The repository under its present name, which must be in scope too. */
  async repository(repo: Repo) {
    const data = await this.get("GET /repos/{owner}/{repo}", repo);
    this.#checkRead(data.full_name);
    return { ...data, at: repoOf(data.full_name) };
  }

  async viewer(): Promise<string> {
    if (!this.hasToken) throw needsToken(this.host, "Writing needs a token");
    this.#connection.login ??= await this.get("GET /user", {}).then(
      ({ login }) => login,
      async (error: unknown) => {
        if (!isFerruleError(error, "denied")) throw error;
        return (await this.graphql("viewer")).viewer.login;
      },
    );
    return this.#connection.login;
  }

  #checkRead(name: string): void {
    if (!this.#related.has(name.toLowerCase())) this.#scope.check(name);
  }

  #request(route: Route, params: object, accept?: string, fetch?: Fetch) {
    const given = params as Record<string, unknown>;
    const subject = route
      .replace(/^\w+ \/(?:repos\/)?/, "")
      .replace(/\{(\w+)\}/g, (_, key) => `${given[key]}`);
    // Left to itself, Octokit sends the + of "c++" as a space.
    const template = "q" in params ? `${route}{?q}` : route;
    return this.#send(template, params, clip(subject, 300), permissionFor(route), accept, fetch);
  }

  async #send(
    route: string,
    params: object,
    subject: string,
    permission: string,
    accept?: string,
    fetch?: Fetch,
  ) {
    const { octokit, queue } = this.#connection;
    const options = {
      ...params,
      headers: { accept: accept ?? "application/vnd.github+json", "x-github-api-version": "2022-11-28" },
      request: { fetch: fetch ?? this.#fetch(false), parseSuccessResponseBody: false },
    };
    try {
      const response = await queue(() => octokit.request(route, options));
      this.#serverTime = Date.parse(String(response.headers.date)) || this.#serverTime;
      return response;
    } catch (error) {
      this.#signal.throwIfAborted();
      throw explain(error, { host: this.host, hasToken: this.hasToken, subject, permission });
    }
  }

  async #json<T>(body: ReadableStream, repeatable: boolean): Promise<T> {
    return new Response(body).json().then(
      (data) => data as T,
      () => {
        const kind = repeatable ? "unavailable" : "unknown_outcome";
        throw new FerruleError(kind, `${this.host.rest} did not answer in JSON`, "Check the host setting");
      },
    );
  }

  #fetch(isLog: boolean): Fetch {
    const { host, etags, limits } = this.#connection;
    return (target, init = {}) => {
      const fetch: Fetch = upstreamFetch({
        service: "GitHub",
        signal: this.#signal,
        stream: isLog,
        maxBytes: isLog ? MAX_LOG_BYTES : MAX_FILE_BYTES,
        isRead: (url, request) => isRead(host, url, request),
        throttled: (url, response) => limits.observe(url, response),
        guard: async (url, request) => {
          // A log is kept outside the API. Core withholds the token from another origin.
          if (isLog && !url.href.startsWith(`${host.rest}/`)) return;
          await guard(url, request, {
            host,
            writable: this.#writable,
            checkRead: (name) => this.#checkRead(name),
            nameOfId: async (id) => {
              const response = await fetch(`${host.rest}/repositories/${id}`, {
                ...request,
                headers: init.headers,
              });
              return (
                (await this.#json<{ full_name?: string }>(response.body as ReadableStream, true)).full_name ??
                ""
              );
            },
          });
          limits.admit(url, !isRead(host, url, request));
        },
      });
      // A redirected write could come back as a GET that looks like success.
      if (init.method !== "GET") return fetch(target, { ...init, redirect: "manual" });
      return isLog ? fetch(target, init) : etags.get(fetch, String(target), init);
    };
  }
}
