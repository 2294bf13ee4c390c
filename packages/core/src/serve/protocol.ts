// Binds an app to the SDK's request handlers. The SDK's own `registerTool` and `registerResource` are not used:
// they drop list cursors and unknown arguments, and leave URI variables encoded.
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type InputRequiredResult,
  McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { type App, complete } from "../call/app.ts";
import { canonicalJson } from "../call/arguments.ts";
import { habitsOf } from "../call/clients.ts";
import { type Caller, type Exchange, InputNeeded } from "../call/exchange.ts";
import type { ApprovalState, PriorAnswers } from "./approval-state.ts";
import { contentBlock, protocolFailure, resourceContents, toolFailure, toolResult } from "./content.ts";
import type { Watches } from "./watches.ts";

export type Subscriptions = Pick<Watches, "add" | "remove">;

/** One client's side of things: a stdio connection, or a single HTTP request. */
export interface Peer {
  caller: Caller;
  approvals: ApprovalState;
  /** Serves the 2025 `resources/subscribe`. */
  subscriptions: Subscriptions;
  /** The roots that the client last gave. */
  roots?: readonly string[] | undefined;
  /** Set on stdio until the first list of resources. It stops that list's late work when the connection closes. */
  firstList?: AbortSignal | undefined;
  onToolsListed?(): void;
}

interface Envelope {
  [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities;
  [CLIENT_INFO_META_KEY]?: Implementation;
}

const MAX_COMPLETIONS = 100;
const ROOTS_TIMEOUT_MS = 5000;
const ANNOUNCEMENTS = 10;
const ANNOUNCE_EVERY_MS = 2000;

// Answers are checked by zod in the pipeline, so the SDK's default validator would only slow the start.
const unusedValidator = {
  getValidator(): never {
    throw new Error("Ferrule validates with zod");
  },
};

export function protocolServer(app: App, peer: Peer, era: "legacy" | "modern"): McpServer {
  const mcp = new McpServer(
    { name: app.name, version: app.version },
    { instructions: app.instructions, jsonSchemaValidator: unusedValidator },
  );
  const { server } = mcp;
  const { caller } = peer;
  server.registerCapabilities({
    tools: {},
    prompts: {},
    completions: {},
    resources: { subscribe: true, listChanged: true },
  });

  function exchangeOf(
    { mcpReq }: ServerContext,
    { answers, roots }: PriorAnswers,
    canPause: boolean,
  ): Exchange {
    const envelope = mcpReq.envelope as Envelope | undefined;
    const [client, identity] =
      era === "modern"
        ? [envelope?.[CLIENT_CAPABILITIES_META_KEY], envelope?.[CLIENT_INFO_META_KEY]]
        : [server.getClientCapabilities(), server.getClientVersion()];
    const progressToken = mcpReq._meta?.progressToken;
    // A 2025 client says when its roots change. A newer one does not, so it is asked whenever that is possible.
    const remembered = era === "legacy" ? peer.roots : canPause ? undefined : (peer.roots ?? []);
    return {
      caller,
      signal: mcpReq.signal,
      answers,
      habits: habitsOf(identity?.name),
      roots: client?.roots ? (roots ?? remembered ?? "ask") : [],
      canAsk:
        canPause &&
        client?.elicitation !== undefined &&
        (!client.elicitation.url || !!client.elicitation.form),
      onProgress:
        progressToken === undefined
          ? undefined
          : (update) => {
              mcpReq
                .notify({ method: "notifications/progress", params: { progressToken, ...update } })
                .catch(() => {});
            },
    };
  }

  async function run<T>(
    context: ServerContext,
    work: (exchange: Exchange) => Promise<T>,
    known?: PriorAnswers,
  ): Promise<T> {
    const exchange = exchangeOf(context, known ?? { answers: {} }, known !== undefined);
    try {
      return await work(exchange);
    } catch (error) {
      if (!(error instanceof InputNeeded && error.question.type === "roots" && era === "legacy")) throw error;
      const listed = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS }).catch(() => undefined);
      peer.roots = listed?.roots.map(({ uri }) => uri);
      return work({ ...exchange, roots: peer.roots ?? [] });
    }
  }

  /** Like `run`, for the methods that may answer with a question. `call` is what an answer is bound to. */
  async function runWithQuestions<T>(
    context: ServerContext,
    call: unknown,
    work: (exchange: Exchange) => Promise<T>,
  ): Promise<T | InputRequiredResult> {
    const identity = () => canonicalJson([caller.id, context.mcpReq.method, call]);
    const known = await peer.approvals.known(context, identity);
    peer.roots = known.roots ?? peer.roots;
    try {
      return await run(context, work, known);
    } catch (error) {
      if (error instanceof InputNeeded) return peer.approvals.ask(error, known, identity());
      throw error;
    }
  }

  server.setNotificationHandler("notifications/roots/list_changed", () => {
    peer.roots = undefined;
  });

  server.setRequestHandler("tools/list", () => {
    peer.onToolsListed?.();
    return { tools: app.tools.list(caller) as never };
  });

  server.setRequestHandler("tools/call", ({ params: { name, arguments: args } }, context) =>
    runWithQuestions(context, [name, args], (exchange) =>
      app.tools.call(name, args, exchange).then(toolResult),
    ).catch(toolFailure),
  );

  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: app.resources.templates(caller),
  }));

  let hasListedAll = false;
  /** Says that there are more resources until the client lists again, since Claude Code ignores that while it starts. */
  function announceResources(times: number): void {
    if (hasListedAll || times === 0) return;
    server.sendResourceListChanged().catch(() => {});
    setTimeout(announceResources, ANNOUNCE_EVERY_MS, times - 1).unref();
  }

  server.setRequestHandler("resources/list", ({ params }, context) =>
    run(context, async (exchange) => {
      if (peer.firstList && exchange.habits?.waitsForResources) {
        const { links, rest } = await app.resources.listQuickly({ ...exchange, signal: peer.firstList });
        peer.firstList = undefined;
        rest?.then(() => announceResources(ANNOUNCEMENTS));
        return { resources: links };
      }
      hasListedAll = true;
      const { links, next } = await app.resources.list(params?.cursor, exchange);
      return { resources: links, nextCursor: next };
    }).catch(protocolFailure),
  );

  server.setRequestHandler("resources/read", ({ params: { uri } }, context) =>
    runWithQuestions(context, uri, async (exchange) => ({
      contents: (await app.resources.read(uri, exchange)).map(resourceContents),
    })).catch((error) => protocolFailure(error, uri)),
  );

  server.setRequestHandler("prompts/list", (_, context) => ({
    prompts: app.prompts.list(caller, exchangeOf(context, { answers: {} }, false).habits),
  }));

  server.setRequestHandler("prompts/get", ({ params: { name, arguments: args } }, context) =>
    runWithQuestions(context, [name, args], async (exchange) => {
      const blocks = await app.prompts.get(name, args, exchange);
      return { messages: blocks.map((block) => ({ role: "user" as const, content: contentBlock(block) })) };
    }).catch(protocolFailure),
  );

  server.setRequestHandler("completion/complete", ({ params: { ref, argument, context: filled } }, context) =>
    run(context, async (exchange) => {
      const of = ref.type === "ref/prompt" ? { prompt: ref.name } : { template: ref.uri };
      const request = { of, argument: argument.name, typed: argument.value, given: filled?.arguments ?? {} };
      const all = await complete(app, request, exchange);
      return { completion: { values: all.slice(0, MAX_COMPLETIONS), hasMore: all.length > MAX_COMPLETIONS } };
    }).catch(protocolFailure),
  );

  if (era === "legacy") {
    server.setRequestHandler("resources/subscribe", async ({ params: { uri } }, context) => {
      await run(context, (exchange) => peer.subscriptions.add(uri, caller.id, exchange)).catch((error) =>
        protocolFailure(error, uri),
      );
      return {};
    });
    server.setRequestHandler("resources/unsubscribe", ({ params: { uri } }) => {
      peer.subscriptions.remove(caller.id, uri);
      return {};
    });
  }
  return mcp;
}
