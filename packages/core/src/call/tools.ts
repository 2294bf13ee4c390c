import type * as z from "zod";
import type { Approval, Call } from "../define/context.ts";
import { toolName } from "../define/names.ts";
import { inputOf, type JsonSchema, portableSchema } from "../define/schema.ts";
import { annotationsOf, type Tool } from "../define/tool.ts";
import { FerruleError } from "../errors/error.ts";
import { decodeCursor, encodeCursor } from "../paging/cursor.ts";
import { type Fitted, fit } from "../paging/fit.ts";
import { leftOutLine } from "../paging/omissions.ts";
import { type Entry, entriesOf, type Reply, type View } from "../paging/page.ts";
import { clip } from "../text/format.ts";
import { canonicalJson, parseArguments, textsIn, tidyArguments } from "./arguments.ts";
import { type Caller, cursorScope, type Exchange } from "./exchange.ts";
import type { Mount } from "./mount.ts";
import { type Job, mayCall, type Runtime, scopeOf } from "./runtime.ts";

export interface ToolOutput extends Fitted {
  /** The `Left out:` lines. */
  omitted: readonly string[];
}

interface Offered {
  mount: Mount;
  tool: Tool;
  input: z.ZodObject;
  schema?: JsonSchema;
}

/** Lists and runs the tools of every mounted server. */
export class Tools {
  readonly #runtime: Runtime;
  readonly #offered = new Map<string, Offered>();
  /** Tools that exist but are switched off, with the reason. */
  readonly #withheld = new Map<string, string>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    const { readOnly, tools: chosen } = runtime.options;
    for (const mount of runtime.mounts) {
      for (const tool of mount.server.tools) {
        const name = toolName(mount.server, tool);
        if (readOnly && tool.effect !== "read") this.#withheld.set(name, "--read-only");
        else if (chosen.length > 0 && !chosen.includes(name)) this.#withheld.set(name, "--tools");
        else if (tool.when?.(mount.settings) === false) this.#withheld.set(name, "its settings");
        else this.#offered.set(name, { mount, tool, input: inputOf(tool) });
      }
    }
    const names = [...this.#offered.keys(), ...this.#withheld.keys()];
    const unknown = chosen.find((name) => !names.includes(name));
    if (unknown)
      throw new FerruleError("invalid", `--tools names no tool "${unknown}"`, `Use: ${names.join(", ")}`);
  }

  /** A caller who may read also sees the tools that write, since calling one is how a client learns to ask for more. */
  list(caller: Caller) {
    return [...this.#offered]
      .filter(
        ([, { mount, tool }]) =>
          mayCall(caller, mount.server, tool.effect) || mayCall(caller, mount.server, "read"),
      )
      .map(([name, offered]) => {
        offered.schema ??= portableSchema(offered.input);
        const { description, effect } = offered.tool;
        const annotations = annotationsOf(effect, isLocal(offered));
        return { name, description, inputSchema: offered.schema, annotations, ...metaOf(offered) };
      });
  }

  /** The scope that a call needs, or nothing if no such tool is offered. */
  scope(name: string): string | undefined {
    const offered = this.#offered.get(name);
    return offered && scopeOf(offered.mount.server, offered.tool.effect);
  }

  async call(
    name: string,
    given: Record<string, unknown> | undefined,
    exchange: Exchange,
  ): Promise<ToolOutput> {
    const offered = this.#offered.get(name);
    if (!offered) {
      const error = this.#notOffered(name, exchange.caller);
      this.#runtime.audit({ caller: exchange.caller.id, tool: name, outcome: error.kind, ms: 0 });
      throw error;
    }
    const { mount, tool, input } = offered;
    const job: Job = { mount, effect: tool.effect, name };
    return this.#runtime.run(job, exchange, async ({ context: getContext, view, questions }) => {
      const tidied = tidyArguments(input, given);
      const { cursor, ...args } = parseArguments(input, tidied);
      job.target = tool.target?.(args);
      const isRead = tool.effect === "read" || tool.onlyReads?.(args);
      if (cursor && !isRead)
        throw new FerruleError("invalid", "A call that makes a change takes no cursor", "Leave cursor out");
      const scope = () => cursorScope(exchange, name + canonicalJson({ ...tidied, cursor: undefined }));
      const from = cursor ? decodeCursor(scope(), String(cursor)) : undefined;
      if (!isRead) this.#checkOutgoing(tool.outgoing?.(args) ?? args, isLocal(offered));

      const context = await getContext();
      const approval = !isRead && (await approvalFor(name, tool, args, context));
      if (approval) questions.confirm(approval);
      // `context` or `confirm` may have caught a question of their own.
      questions.throwIfStopped();
      let reply = await tool.run(args, context);
      if (!isRead) {
        reply = await finish(reply, view);
        questions.throwIfStopped();
        // The write is done, even if the client has stopped waiting for it.
        job.outcome = "ok";
      }
      const fitted = await fit(reply, {
        ...view,
        from,
        // Going on would repeat the call, so a write gives no cursor.
        closingLine: (left, position) =>
          isRead
            ? `More: ${left}. cursor=${encodeCursor(scope(), position)}`
            : leftOutLine(left, "too long for one reply", "The call ran to its end, so do not repeat it"),
      });
      job.outcome = fitted.failure;
      return { ...fitted, omitted: view.omissions.lines };
    });
  }

  #notOffered(name: string, caller: Caller): FerruleError {
    const reason = this.#withheld.get(name);
    const fix = `Use: ${this.list(caller)
      .map((tool) => tool.name)
      .join(", ")}`;
    if (reason) return new FerruleError("denied", `${name} is switched off by ${reason}`, fix);
    return new FerruleError("not_found", `There is no tool "${clip(name, 64)}"`, fix);
  }

  /** No write may hold a mask, and none that leaves the machine may hold a credential. */
  #checkOutgoing(value: unknown, staysLocal: boolean): void {
    for (const text of textsIn(value)) {
      this.#runtime.masker.refuseMasks(text);
      const found = !staysLocal && this.#runtime.secrets.find(text);
      if (found)
        throw new FerruleError(
          "denied",
          `The text holds ${found}, so nothing was sent`,
          "Remove it and try again",
        );
    }
  }
}

function metaOf({ mount, tool }: Offered) {
  const asks = tool.effect === "destroy" || tool.alwaysAsks?.(mount.settings);
  const _meta = {
    ...(asks && { "anthropic/requiresUserInteraction": true }),
    ...(tool.alwaysLoad && { "anthropic/alwaysLoad": true }),
  };
  return asks || tool.alwaysLoad ? { _meta } : {};
}

function isLocal({ mount, tool }: Offered): boolean {
  return tool.local ?? mount.server.local ?? false;
}

async function approvalFor(
  name: string,
  tool: Tool,
  args: Record<string, unknown>,
  context: Call,
): Promise<Approval | undefined> {
  const approval = await tool.confirm?.(args, context);
  if (tool.effect !== "destroy") return approval;
  // Without `to`, no flag can stand in for the person.
  const { action, content } = approval ?? { action: `Run ${name}`, content: JSON.stringify(args, null, 2) };
  return { action: `${action} (cannot be undone)`, content };
}

/** Reads a write's reply to its end, so that a batch does all its items even if not all can be shown. */
async function finish(reply: Reply, view: View): Promise<Reply> {
  const entries: Entry[] = [];
  for await (const entry of entriesOf(reply, undefined, view)) entries.push(entry);
  return { entries: () => entries };
}
