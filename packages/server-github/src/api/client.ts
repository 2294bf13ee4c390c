import {
  type Call,
  clip,
  FerruleError,
  type Fetch,
  isFerruleError,
  type LeftOut,
  once,
  unless,
  upstreamFetch,
} from "@ferrule/core";
import type { Endpoints } from "@octokit/types";
import type { Answers } from "./answers.ts";
import type { Connection } from "./connection.ts";
import { DOCUMENTS, type DocumentName, GUARDED_FIELDS, MUTATIONS, type Variables } from "./documents.ts";
import {
  explain,
  explainGraphql,
  GitHubError,
  type GraphqlError,
  needsToken,
  resultOrError,
} from "./errors.ts";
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

/** The GitHub client of one call. Every request passes the guard. */
export class Api {
  readonly host: GitHubHost;
  readonly hasToken: boolean;
  readonly leftOut: LeftOut;
  readonly #connection: Connection;
  readonly #scope: RepoScope;
  readonly #signal: AbortSignal;
  readonly #caller: string;
  readonly #writable = new Set<string>();
  readonly #writableNodes = new Set<string>();
  readonly #related = new Set<string>();
  #serverTime: number | undefined;

  constructor(
    connection: Connection,
    scope: RepoScope,
    { signal, leftOut, caller }: Pick<Call, "signal" | "leftOut" | "caller">,
  ) {
    this.leftOut = leftOut;
    this.host = connection.host;
    this.hasToken = connection.hasToken;
    this.#connection = connection;
    this.#scope = scope;
    this.#signal = signal;
    this.#caller = caller;
  }

  /** Lets this call write to a repository. Only the write policy calls it. */
  allowWrites(repo: Repo): void {
    this.#writable.add(nameOf(repo).toLowerCase());
  }

  /** Lets this call write to a thread, discussion or project, once the write policy has allowed it. */
  allowWritesToNode(id: string): void {
    this.#writableNodes.add(id);
  }

  writesLeft(): number {
    return this.#connection.limits.writesLeft();
  }

  /** The commit at which this caller read a pull request, if this process has seen that. */
  commitRead(repo: Repo, number: number): string | undefined {
    return this.#connection.commitsRead.get(this.#pullKey(repo, number));
  }

  setCommitRead(repo: Repo, number: number, sha: string | undefined): void {
    this.#connection.commitsRead.set(this.#pullKey(repo, number), sha);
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

  async graphql<Name extends DocumentName>(name: Name, variables: Variables<Name>): Promise<Answers[Name]> {
    if (!this.hasToken) throw needsToken(this.host, "GitHub's GraphQL API needs a token");
    const { query, needs } = DOCUMENTS[name];
    const isWrite = name in MUTATIONS;
    const permission = `${needs}: ${isWrite ? "write" : "read"}`;
    const response = await this.#send(
      "POST {+to}",
      { to: this.host.graphql, query, variables },
      "GraphQL",
      permission,
    );
    type Answer = { data?: Answers[Name]; errors?: GraphqlError[] };
    const { data, errors = [] } = await this.#json<Answer>(response.data, !isWrite);
    // A failure deep inside an answer leaves the rest of it usable.
    const fatal = errors.find(({ path = [] }) => isWrite || path.length < 3);
    if (!data || fatal) throw explainGraphql(fatal ?? errors[0], permission, isWrite);
    // GraphQL follows a renamed repository without a redirect, so the guard has seen only the old name.
    const { repository } = data as { repository?: { nameWithOwner: string } | null };
    if (repository) this.#checkRead(repository.nameWithOwner);
    for (const error of errors) {
      const part = GUARDED_FIELDS.find(({ field }) => error.path?.includes(field));
      // A pull request's checks are also read through REST, which reports the same refusal.
      if (part?.needs === "Checks" && name === "mergeState") continue;
      this.leftOutBecause(
        part?.what ?? "some details",
        explainGraphql(error, `${part?.needs ?? needs}: read`, false),
      );
    }
    return data;
  }

  /** Whether issue search takes `advanced_search`, which came with Enterprise Server 3.18. */
  async hasAdvancedSearch(): Promise<boolean> {
    if (this.host.cloud) return true;
    const meta = (await unless(this.get("GET /meta", {}), "not_found")) as
      | { installed_version?: string }
      | undefined;
    const [major = 0, minor = 0] = meta?.installed_version?.split(".").map(Number) ?? [];
    return major > 3 || (major === 3 && minor >= 18);
  }

  /** Loads the repository under its present name, which must be in scope too. */
  async repository(repo: Repo) {
    const data = await this.get("GET /repos/{owner}/{repo}", repo);
    this.#checkRead(data.full_name);
    return { ...data, at: repoOf(data.full_name) };
  }

  async viewer(): Promise<string> {
    if (!this.hasToken) throw needsToken(this.host, "This needs a token");
    this.#connection.login ??= await this.#login();
    return this.#connection.login;
  }

  /** The viewer's login, for marking their comments. Without a token, nobody can edit any. */
  async viewerIfAny(): Promise<string | undefined> {
    return this.hasToken
      ? this.optional("the references of the user's own comments", this.viewer())
      : undefined;
  }

  readonly #login = once(async () => {
    const user = await unless(this.get("GET /user", {}), "denied");
    return user?.login ?? (await this.graphql("viewer", {})).viewer.login;
  });

  #pullKey(repo: Repo, number: number): string {
    return `${nameOf(repo).toLowerCase()}#${number} ${this.#caller}`;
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
      throw explain(error, {
        host: this.host,
        hasToken: this.hasToken,
        subject,
        permission,
      });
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
    const { host, etags, limits, account } = this.#connection;
    return (target, init = {}) => {
      const fetch: Fetch = upstreamFetch({
        service: "GitHub",
        signal: this.#signal,
        stream: isLog,
        renewToken: account?.renew,
        maxBytes: isLog ? MAX_LOG_BYTES : MAX_FILE_BYTES,
        isRead: (url, request) => isRead(host, url, request),
        throttled: (url, response) => limits.observe(url, response),
        guard: async (url, request) => {
          // A log is kept outside the API. Core withholds the token from another origin.
          if (isLog && !url.href.startsWith(`${host.rest}/`)) return;
          await guard(url, request, {
            host,
            writable: this.#writable,
            writableNodes: this.#writableNodes,
            checkOwner: (owner) => this.#scope.checkOwner(owner),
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
          const isWrite = !isRead(host, url, request);
          await limits.takeShare(url, isWrite);
          limits.admit(url, isWrite);
        },
      });
      // A redirected write could come back as a GET that looks like success.
      if (init.method !== "GET") return fetch(target, { ...init, redirect: "manual" });
      return isLog ? fetch(target, init) : etags.get(fetch, String(target), init);
    };
  }
}
