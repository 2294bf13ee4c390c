import { type CallToolResult, Client, type Transport } from "@modelcontextprotocol/client";

export interface ClientOptions {
  /** `legacy` is the 2025 handshake, which most clients still open with. */
  era?: "legacy" | "modern";
  /**
   * The person's answer to each question: yes, no, or a form's content. `cancel` is what a client sends when
   * nobody is there. Without it, the client cannot ask.
   */
  approve?: boolean | "cancel" | ((message: string) => boolean | Record<string, string | number | boolean>);
  /** What the client calls itself, such as `claude-code`. */
  clientName?: string;
  /** Root URIs that the client offers. */
  roots?: readonly string[];
}

export interface ToolReply {
  text: string;
  isError: boolean;
  /** The token of the closing `More:` line. */
  cursor: string | undefined;
  content: CallToolResult["content"];
}

/** A real MCP client, with shortcuts for what tests do most. */
export interface Session {
  client: Client;
  /** The messages that the person was shown. */
  asked: string[];
  call(name: string, args?: Record<string, unknown>): Promise<ToolReply>;
  /** Follows the cursor to the end. */
  pages(name: string, args?: Record<string, unknown>): Promise<ToolReply[]>;
  /** The first part of a resource. */
  read(uri: string): Promise<{ uri: string; mimeType?: string; text?: string; blob?: string }>;
  /** Subscribes in the way of the session's era, and returns how to unsubscribe. */
  subscribe(uri: string, onUpdate: () => void): Promise<() => Promise<unknown>>;
  close(): Promise<void>;
}

const MAX_PAGES = 10_000;

export async function openSession(
  transport: Transport,
  options: ClientOptions,
  afterClose?: () => unknown,
): Promise<Session> {
  const { era = "legacy", approve, roots, clientName = "ferrule-testing" } = options;
  const asked: string[] = [];
  const client = new Client(
    { name: clientName, version: "0" },
    {
      capabilities: {
        ...(approve !== undefined && { elicitation: { form: {} } }),
        ...(roots && { roots: { listChanged: true } }),
      },
      versionNegotiation: { mode: era === "modern" ? { pin: "2026-07-28" } : "legacy" },
    },
  );
  if (approve !== undefined) {
    client.setRequestHandler("elicitation/create", ({ params: { message } }) => {
      asked.push(message);
      const answer = typeof approve === "function" ? approve(message) : approve;
      if (answer === "cancel") return { action: answer };
      return answer ? { action: "accept", content: answer === true ? {} : answer } : { action: "decline" };
    });
  }
  if (roots) client.setRequestHandler("roots/list", () => ({ roots: roots.map((uri) => ({ uri })) }));
  const subscribers = new Map<string, () => void>();
  client.setNotificationHandler("notifications/resources/updated", ({ params }) =>
    subscribers.get(params.uri)?.(),
  );
  await client.connect(transport);

  async function call(name: string, args: Record<string, unknown> = {}): Promise<ToolReply> {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    const text = content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
    const cursor = /^More: .*\. cursor=([\w-]+)$/.exec(text.slice(text.lastIndexOf("\n") + 1))?.[1];
    return { text, isError, cursor, content };
  }

  return {
    client,
    asked,
    call,
    async pages(name, args = {}) {
      const replies = [await call(name, args)];
      for (let cursor = replies[0]?.cursor; cursor; cursor = replies.at(-1)?.cursor) {
        if (replies.length >= MAX_PAGES) throw new Error(`${name} gave over ${MAX_PAGES} pages`);
        replies.push(await call(name, { ...args, cursor }));
      }
      return replies;
    },
    read: async (uri) =>
      (await client.readResource({ uri })).contents[0] as Awaited<ReturnType<Session["read"]>>,
    async subscribe(uri, onUpdate) {
      subscribers.set(uri, onUpdate);
      if (era === "modern") {
        const subscription = await client.listen({ resourceSubscriptions: [uri] });
        return () => subscription.close();
      }
      await client.subscribeResource({ uri });
      return () => client.unsubscribeResource({ uri });
    },
    async close() {
      await client.close();
      await afterClose?.();
    },
  };
}
