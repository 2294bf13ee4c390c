import type { McpServer, Transport } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { App } from "../call/app.ts";
import { LOCAL_CALLER, unattended } from "../call/exchange.ts";
import { ApprovalState } from "./approval-state.ts";
import { honourListen } from "./listen.ts";
import { type Peer, protocolServer } from "./protocol.ts";
import { Watches } from "./watches.ts";

/** Serves one client of either protocol era for as long as its transport lasts. Resolves after the clean-up. */
export function serveConnection(app: App, transport: Transport): Promise<void> {
  const { runtime } = app;
  const report = (error: Error) => runtime.log(error.message.slice(0, 500));
  let current: McpServer | undefined;
  const watches = new Watches(app, (uri) => void current?.server.sendResourceUpdated({ uri }).catch(report));
  const closing = new AbortController();
  const peer: Peer = {
    caller: LOCAL_CALLER,
    approvals: new ApprovalState(),
    subscriptions: watches,
    firstList: closing.signal,
    // After the reply has left, so that background work never delays it.
    onToolsListed: () => void setTimeout(() => current && runtime.warmUp(), 5).unref(),
  };
  runtime.listListeners.add(() => void current?.server.sendResourceListChanged().catch(report));
  serveStdio(
    ({ era }) => {
      current = protocolServer(app, peer, era);
      return current;
    },
    { transport, onerror: report },
  );

  const { onmessage, onclose } = transport;
  // Messages wait for a subscription's watchers, so that a change right after the acknowledgement is seen.
  let starting: Promise<unknown> | undefined;
  transport.onmessage = (message) => {
    const { method, params, id } = message as {
      method?: string;
      params?: Record<string, unknown>;
      id?: unknown;
    };
    if (method === "notifications/cancelled") watches.remove(params?.requestId);
    if (method === "subscriptions/listen") {
      const exchange = unattended(LOCAL_CALLER, peer.roots);
      starting = Promise.all([starting, honourListen(params, (uri) => watches.add(uri, id, exchange))]).then(
        () => {},
      );
    }
    if (starting) starting.then(() => onmessage?.(message));
    else onmessage?.(message);
  };

  return new Promise((resolve) => {
    transport.onclose = () => {
      onclose?.();
      current = undefined;
      closing.abort();
      watches.close();
      resolve(runtime.close());
    };
  });
}
