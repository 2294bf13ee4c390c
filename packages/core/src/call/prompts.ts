import * as z from "zod";
import type { Prompt } from "../define/prompt.ts";
import { FerruleError } from "../errors/error.ts";
import { fit } from "../paging/fit.ts";
import { leftOutLine } from "../paging/omissions.ts";
import type { Attachment } from "../paging/page.ts";
import { clip } from "../text/format.ts";
import { isOptional, parseArguments } from "./arguments.ts";
import type { ClientHabits } from "./clients.ts";
import type { Caller, Exchange } from "./exchange.ts";
import type { Mount } from "./mount.ts";
import { RESOURCE_BUDGET_FACTOR, type ResourcePart, type Resources } from "./resources.ts";
import { type Job, mayCall, type Runtime, scopeOf } from "./runtime.ts";
import { withTypedLine } from "./typed-line.ts";

export type PromptBlock = string | Attachment | { resource: ResourcePart };

interface Mounted {
  mount: Mount;
  prompt: Prompt;
}

/** Lists and fills in the prompts of every mounted server. */
export class Prompts {
  readonly #runtime: Runtime;
  readonly #resources: Resources;
  readonly #prompts = new Map<string, Mounted>();

  constructor(runtime: Runtime, resources: Resources) {
    this.#runtime = runtime;
    this.#resources = resources;
    for (const mount of runtime.mounts) {
      for (const prompt of mount.server.prompts) this.#prompts.set(prompt.name, { mount, prompt });
    }
  }

  list(caller: Caller, { fillsRequiredOnly = false }: ClientHabits = {}) {
    return [...this.#prompts.values()]
      .filter(({ mount }) => mayCall(caller, mount.server, "read"))
      .map(({ prompt: { name, description, input } }) => ({
        name,
        description,
        arguments: Object.entries(input).map(([argument, schema], index) => ({
          name: argument,
          description: (schema as z.ZodType).description,
          required:
            !isOptional(schema) ||
            (fillsRequiredOnly && index === 0 && Object.values(input).every(isOptional)),
        })),
      }));
  }

  scope(name: string): string | undefined {
    const found = this.#prompts.get(name);
    return found && scopeOf(found.mount.server, "read");
  }

  find(name: string): Mounted {
    const found = this.#prompts.get(name);
    if (found) return found;
    const fix = `Use: ${[...this.#prompts.keys()].join(", ")}`;
    throw new FerruleError("not_found", `There is no prompt "${clip(name, 64)}"`, fix);
  }

  async get(name: string, given: Record<string, string> = {}, exchange: Exchange): Promise<PromptBlock[]> {
    const found = this.find(name);
    // A client's form sends a field that was left blank as an empty string.
    const filled = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== ""));
    const { habits = {} } = exchange;
    const blocks = await withTypedLine(found.prompt, filled, habits, () =>
      this.#fill(found, filled, exchange),
    );
    return habits.readsOneMessage ? [blocks.map(asText).join("\n\n")] : blocks;
  }

  #fill(
    { mount, prompt }: Mounted,
    filled: Record<string, string>,
    exchange: Exchange,
  ): Promise<PromptBlock[]> {
    const budget = this.#runtime.options.maxTokens * RESOURCE_BUDGET_FACTOR;
    const job: Job = { mount, effect: "read", name: `prompt:${prompt.name}`, budget };
    return this.#runtime.run(job, exchange, async ({ context, view }) => {
      const messages = await prompt.run(
        parseArguments(z.strictObject(prompt.input), filled),
        await context(),
      );
      const blocks: PromptBlock[] = [];
      for (const message of [messages].flat()) {
        if (typeof message === "object" && "embed" in message) {
          const parts = await this.#resources.read(message.embed, exchange);
          blocks.push(...parts.map((resource) => ({ resource })));
          continue;
        }
        const closingLine = (left: string) =>
          leftOutLine(left, "too long for a prompt", "The server's tools can read the rest");
        const fitted = await fit(message, { ...view, from: undefined, closingLine });
        blocks.push(...fitted.blocks, ...(fitted.more ? [fitted.more.line] : []));
      }
      return [...blocks, ...view.omissions.lines];
    });
  }
}

function asText(block: PromptBlock): string {
  if (typeof block === "string") return block;
  const part = "resource" in block ? block.resource : block;
  if ("text" in part) return `== ${part.uri}\n${part.text}`;
  return leftOutLine(
    `an attachment (${part.mimeType})`,
    "this client takes only text",
    "The server's tools can read it",
  );
}
