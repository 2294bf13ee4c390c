import * as z from "zod";
import type { Resource, ResourceLink } from "../define/resource.ts";
import { isTemplate, literalPart, templateMatcher } from "../define/uri-template.ts";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { type Anchor, anchorAt, checkedIndex, resumeIndex } from "../paging/anchor.ts";
import { decodeCursor, encodeCursor, type Position } from "../paging/cursor.ts";
import { fit } from "../paging/fit.ts";
import { keyed } from "../paging/lists.ts";
import type { Attachment } from "../paging/page.ts";
import type { Chunk } from "../paging/upstream.ts";
import { clip } from "../text/format.ts";
import { parseArguments } from "./arguments.ts";
import { type Caller, cursorScope, type Exchange } from "./exchange.ts";
import type { Mount } from "./mount.ts";
import { type Job, mayCall, type Runtime, scopeOf } from "./runtime.ts";

export type ResourcePart = { uri: string; mimeType: string } & ({ text: string } | { bytes: Uint8Array });

interface Route {
  mount: Mount;
  resource: Resource;
  match: ReturnType<typeof templateMatcher>;
}

type ListPosition = readonly [route: number, token: string | null, anchor?: Anchor];

/** An @mention should bring the whole document, so a resource gets this many times a tool's budget. */
export const RESOURCE_BUDGET_FACTOR = 8;
const LINKS_PER_PAGE = 1000;
/** `claude -p` waits two seconds for a server's start and its lists, and then goes on without its tools. */
const QUICK_LIST_MS = 500;
const MAX_URI_LENGTH = 16_384;
const LIST_SCOPE = "resources/list";

/** Lists, reads and watches the resources of every mounted server. */
export class Resources {
  readonly routes: readonly Route[];
  readonly #runtime: Runtime;
  /** `a/{+id}/meta` must be tried before `a/{+id}`. */
  readonly #mostSpecificFirst: readonly Route[];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.routes = runtime.mounts.flatMap((mount) =>
      mount.server.resources.map((resource) => ({ mount, resource, match: templateMatcher(resource.uri) })),
    );
    const specificity = ({ resource }: Route) =>
      literalPart(resource.uri).length + (isTemplate(resource.uri) ? 0 : 0.5);
    this.#mostSpecificFirst = this.routes.toSorted((a, b) => specificity(b) - specificity(a));
  }

  templates(caller: Caller) {
    return this.routes
      .filter(({ mount, resource }) => isTemplate(resource.uri) && mayCall(caller, mount.server, "read"))
      .map(({ resource }) => {
        const { uri, ...description } = linkTo(resource);
        return { uriTemplate: uri, ...description };
      });
  }

  /** The scope that reading a URI or completing a template needs, or nothing if no server has it. */
  scope(uri: string): string | undefined {
    try {
      const { mount } =
        this.routes.find(({ resource }) => resource.uri === uri) ?? this.#find(splitCursor(uri).uri);
      return scopeOf(mount.server, "read");
    } catch {
      return undefined;
    }
  }

  async list(
    cursor: string | undefined,
    exchange: Exchange,
  ): Promise<{ links: ResourceLink[]; next?: string }> {
    const scope = cursorScope(exchange, LIST_SCOPE);
    let from = cursor === undefined ? ([0, null] as const) : (decodeCursor(scope, cursor) as ListPosition);
    const links: ResourceLink[] = [];
    const pause = (position: ListPosition) => ({
      links,
      next: encodeCursor(scope, position as Position),
    });
    for (
      let route = cursor === undefined ? 0 : checkedIndex(from[0], this.routes.length);
      route < this.routes.length;
      from = [++route, null]
    ) {
      const [, token, anchor] = from as ListPosition;
      const { items, next } = await this.#linksOf(this.routes[route] as Route, token, exchange);
      const list = keyed(items, ({ uri }: ResourceLink) => uri);
      const start = resumeIndex(list, anchor);
      const end = start + LINKS_PER_PAGE - links.length;
      links.push(...items.slice(start, end));
      if (end < items.length) return pause([route, token, anchorAt(list, end)]);
      if (next) return pause([route, next]);
    }
    return { links };
  }

  /**
   * Lists what is ready soon, for a client that holds back the tools meanwhile. `rest` is set if that is not all, and
   * resolves when a whole list would be quick.
   */
  async listQuickly(exchange: Exchange): Promise<{ links: ResourceLink[]; rest?: Promise<unknown> }> {
    // The client asks for the tools in the same moment, and they go first.
    await new Promise((resolve) => setTimeout(resolve, 5));
    const late = new Promise<undefined>((resolve) =>
      setTimeout(() => resolve(undefined), QUICK_LIST_MS).unref(),
    );
    const work = this.routes.map((route) => this.#linksOf(route, null, exchange));
    const chunks = await Promise.all(work.map((chunk) => Promise.race([chunk, late])));
    const links = chunks.flatMap((chunk) => chunk?.items ?? []);
    if (links.length <= LINKS_PER_PAGE && chunks.every((chunk) => chunk && !chunk.next)) return { links };
    return { links: links.slice(0, LINKS_PER_PAGE), rest: Promise.allSettled([late, ...work]) };
  }

  async read(requested: string, exchange: Exchange): Promise<ResourcePart[]> {
    const { uri, cursor } = splitCursor(requested);
    const { mount, resource, variables } = this.#find(uri);
    const budget = this.#runtime.options.maxTokens * RESOURCE_BUDGET_FACTOR;
    const job: Job = { mount, effect: "read", name: `resource:${resource.name}`, target: uri, budget };
    return this.#runtime.run(job, exchange, async ({ context, view }) => {
      const scope = cursorScope(exchange, uri);
      const from = cursor === undefined ? undefined : decodeCursor(scope, cursor);
      const nextUri = (position: Position) =>
        `${uri}${uri.includes("?") ? "&" : "?"}cursor=${encodeCursor(scope, position)}`;
      const reply = await resource.read(variables(), await context());
      const { blocks, more, ...fitted } = await fit(reply, {
        ...view,
        raw: true,
        from,
        closingLine: (left, position) => `More: ${left}. ${nextUri(position)}`,
      });
      const omitted = view.omissions.lines;
      if (typeof reply !== "string" && reply.jsonKey) {
        const items = String(blocks[0] ?? "").replaceAll("\n", ",");
        const next = more ? `,"next":${JSON.stringify(nextUri(more.position))}` : "";
        const leftOut = omitted.length > 0 ? `,"leftOut":${JSON.stringify(omitted)}` : "";
        const text = `{${JSON.stringify(reply.jsonKey)}:[${items}]${leftOut}${next}}`;
        return [{ uri: requested, mimeType: "application/json", text }];
      }
      const mimeType = fitted.mimeType ?? resource.mimeType ?? "text/plain";
      const toPart = (block: string | Attachment): ResourcePart =>
        typeof block === "string"
          ? { uri: requested, mimeType, text: block }
          : { uri: requested, mimeType: block.mimeType, bytes: block.bytes };
      const parts = (blocks.length > 0 ? blocks : [""]).map(toPart);
      // Parts of their own, so that the document's text stays as it is and cannot imitate these lines.
      if (omitted.length > 0)
        parts.push({ uri: requested, mimeType: "text/plain", text: omitted.join("\n") });
      if (more) parts.push({ uri: nextUri(more.position), mimeType: "text/plain", text: more.line });
      return parts;
    });
  }

  /** Starts watching a URI, and returns how to stop. A resource with no `watch` is never reported as changed. */
  async watch(uri: string, exchange: Exchange, changed: () => void): Promise<() => void> {
    const { mount, resource, variables } = this.#find(uri);
    const job: Job = { mount, effect: "read", name: `subscribe:${resource.name}`, target: uri };
    return this.#runtime.run(job, exchange, async ({ context, retainContext }) => {
      if (!resource.watch) return () => {};
      const stop = await resource.watch(variables(), await context(), changed);
      // Without this, a caller's new token would close what the watcher uses.
      const release = retainContext();
      return () => {
        release();
        stop();
      };
    });
  }

  #find(uri: string) {
    if (uri.length > MAX_URI_LENGTH) {
      throw new FerruleError(
        "too_large",
        `The URI is longer than ${MAX_URI_LENGTH} characters`,
        "Shorten it",
      );
    }
    for (const { mount, resource, match } of this.#mostSpecificFirst) {
      const given = match(uri);
      if (!given) continue;
      return {
        mount,
        resource,
        variables: () => parseArguments(z.looseObject(resource.variables ?? {}), given),
      };
    }
    const forms = this.routes.map(({ resource }) => resource.uri).join(", ");
    throw new FerruleError(
      "not_found",
      `No resource matches ${this.#runtime.secrets.redact(clip(uri, 200))}`,
      `Use: ${forms}`,
    );
  }

  async #linksOf(
    { mount, resource }: Route,
    token: string | null,
    exchange: Exchange,
  ): Promise<Chunk<ResourceLink, string>> {
    if (!mayCall(exchange.caller, mount.server, "read")) return { items: [] };
    if (!isTemplate(resource.uri)) return { items: [linkTo(resource)] };
    if (!resource.list) return { items: [] };
    try {
      const links = await this.#runtime.run({ mount, effect: "read" }, exchange, async ({ context }) =>
        resource.list?.(await context(), token ?? undefined),
      );
      return Array.isArray(links) ? { items: links } : (links ?? { items: [] });
    } catch (error) {
      // Clients list at start. A server that is not set up yet must not hide the resources of the others.
      if (token !== null || !isFerruleError(error)) throw error;
      this.#runtime.log(`${mount.server.name}: resources are not listed. ${error.message}`);
      return { items: [] };
    }
  }
}

function splitCursor(requested: string): { uri: string; cursor: string | undefined } {
  const [, uri = requested, cursor] = /^(.*)[?&]cursor=([^&?]*)$/s.exec(requested) ?? [];
  return { uri, cursor };
}

function linkTo({ uri, name, description, mimeType, annotations }: Resource): ResourceLink {
  return { uri, name, description, mimeType, annotations };
}
