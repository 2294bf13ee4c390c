import type { Completer } from "../define/resource.ts";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import type { Exchange } from "./exchange.ts";
import { instructionsOf } from "./instructions.ts";
import type { Mount } from "./mount.ts";
import { Prompts } from "./prompts.ts";
import { Resources } from "./resources.ts";
import { Runtime, type RuntimeOptions } from "./runtime.ts";
import { Tools } from "./tools.ts";

export const DEFAULT_MAX_TOKENS = 8000;

/** One or more servers, composed and ready for a transport. */
export interface App {
  name: string;
  version: string;
  instructions: string;
  runtime: Runtime;
  tools: Tools;
  resources: Resources;
  prompts: Prompts;
}

export function createApp(mounts: readonly Mount[], options: Partial<RuntimeOptions> = {}): App {
  const runtime = new Runtime(mounts, {
    env: options.env ?? process.env,
    readOnly: options.readOnly ?? false,
    tools: options.tools ?? [],
    maxTokens: options.maxTokens ?? DEFAULT_MAX_TOKENS,
    remote: options.remote ?? false,
    hasTeam: options.hasTeam ?? false,
    privatePaths: options.privatePaths ?? [],
    deny: options.deny ?? [],
    unmask: options.unmask ?? false,
    log: options.log ?? ((message) => console.error(message)),
  });
  const resources = new Resources(runtime);
  const first = mounts[0]?.server;
  return {
    name: first && mounts.length === 1 ? `ferrule-${first.name}` : "ferrule",
    version: first?.version ?? "0",
    instructions: instructionsOf(mounts.map(({ server }) => server)),
    runtime,
    tools: new Tools(runtime),
    resources,
    prompts: new Prompts(runtime, resources),
  };
}

export interface CompletionRequest {
  of: { prompt: string } | { template: string };
  argument: string;
  typed: string;
  given: Readonly<Record<string, string>>;
}

export async function complete(
  app: App,
  request: CompletionRequest,
  exchange: Exchange,
): Promise<readonly string[]> {
  const { mount, completers } = completersOf(app, request.of);
  const completer = Object.hasOwn(completers, request.argument) ? completers[request.argument] : undefined;
  if (!completer) return [];
  try {
    return await app.runtime.run({ mount, effect: "read" }, exchange, async ({ context }) =>
      completer(request.typed, await context(), request.given),
    );
  } catch (error) {
    // Half-typed text often names nothing yet, which is no error.
    if (isFerruleError(error, "not_found", "invalid")) return [];
    throw error;
  }
}

function completersOf(app: App, of: CompletionRequest["of"]) {
  type Completers = Readonly<Record<string, Completer<unknown> | undefined>>;
  if ("prompt" in of) {
    const { mount, prompt } = app.prompts.find(of.prompt);
    return { mount, completers: (prompt.complete ?? {}) as Completers };
  }
  const route = app.resources.routes.find(({ resource }) => resource.uri === of.template);
  if (!route)
    throw new FerruleError("not_found", "There is no such resource template", "List the templates first");
  return { mount: route.mount, completers: (route.resource.complete ?? {}) as Completers };
}
