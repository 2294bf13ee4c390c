import type * as z from "zod";
import type { NativeParts } from "../errors/native.ts";
import type { Awaitable } from "../paging/page.ts";
import type { OAuthService } from "./account.ts";
import type { Call, Environment, Host } from "./context.ts";
import { checkNames } from "./names.ts";
import type { Prompt } from "./prompt.ts";
import type { Resource, Variables } from "./resource.ts";
import type { Settings, SettingValues } from "./settings.ts";
import type { Tool } from "./tool.ts";
import { expandTemplate } from "./uri-template.ts";

export interface ServerOptions<S extends Settings = Settings, Services = unknown, Context = unknown> {
  /** The key in `ferrule.json`, and the end of the binary's name. */
  name: string;
  /** The prefix of every tool and OAuth scope. By default, the name. */
  namespace?: string;
  /** The server reaches nothing beyond this machine, so its writes need no check for credentials. */
  local?: boolean;
  settings?: S;
  /**
   * Another server's name. `ferrule serve` gives this one that server's folders, and by default runs it only on
   * stdio.
   */
  companionOf?: string;
  /** Whether the person has signed in without a secret setting, so that `ferrule serve` runs the server. */
  signedIn?(env: Environment): boolean;
  /** Lets each caller over HTTP connect their own account. Gives nothing while no OAuth client is configured. */
  oauth?(settings: SettingValues<S>, process: Pick<Host, "env" | "readOnly">): OAuthService | undefined;
  /** Builds what handlers share. Runs once, at first use; if it throws, that call fails and the next retries. */
  setup?(settings: SettingValues<S>, host: Host): Awaitable<Services>;
  /** Runs `setup` as soon as the client has its tool list, for a server with background work. */
  eager?: boolean;
  /** Builds one call's context. By default, handlers get what `setup` returned. */
  context?(services: Services, call: Call): Awaitable<Context>;
}

export interface ServerContents<Context = unknown> {
  version: string;
  /** When to reach for this server. Some clients show the model only this and the tool names at first. */
  instructions: string;
  /**
   * Takes the place of `instructions` when several servers run together, since Codex repeats the whole text in
   * every tool. `subject` completes "Tools for".
   */
  brief?: { subject: string; hint: string };
  tools?: readonly Tool<Context>[];
  resources?: readonly Resource<Context>[];
  prompts?: readonly Prompt<Context>[];
  /** For `ferrule doctor`: tries the folders or credentials, and says what works. Throws the fix otherwise. */
  check?(context: Context): Awaitable<string>;
  /** For `ferrule doctor`: loads each part that the server otherwise loads at first use. Each throws its fix. */
  nativeParts?: NativeParts;
}

/** A whole server as plain data, ready for `main`, `connect` or a composition. */
export interface ServerDefinition extends ServerOptions, ServerContents {
  tools: readonly Tool[];
  resources: readonly Resource[];
  prompts: readonly Prompt[];
  namespace: string;
  settings: Settings;
}

/**
 * Starts a server from its settings and set-up, and gives builders whose handlers know their context.
 * @example
 * const { tool, resource, prompt, server } = define({ name: "crm", setup: () => new Crm() });
 */
export function define<S extends Settings = Record<never, never>, Services = unknown, Own = Services>(
  options: ServerOptions<S, Services, Own>,
) {
  type Context = Own & Call;
  return {
    tool: <Shape extends z.ZodRawShape>(tool: Tool<Context, Shape, SettingValues<S>>) => tool,

    resource: <Uri extends string, Shape extends z.ZodRawShape = Record<never, never>>(
      resource: Resource<Context, Uri, Shape>,
    ) => ({
      ...(resource as unknown as Resource<Context>),
      /** The URI of one instance, with each variable encoded. */
      uriOf: (variables: Variables<Uri, Shape>) => expandTemplate(resource.uri, variables),
    }),

    prompt: <Shape extends z.ZodRawShape>(prompt: Prompt<Context, Shape>) => prompt,

    server(contents: ServerContents<Context>): ServerDefinition {
      const defaults = { namespace: options.name, settings: {}, tools: [], resources: [], prompts: [] };
      const definition = { ...defaults, ...options, ...contents } as ServerDefinition;
      checkNames([definition]);
      return definition;
    },
  };
}
