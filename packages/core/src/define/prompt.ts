import type * as z from "zod";
import type { Awaitable, Reply } from "../paging/page.ts";
import type { Completer } from "./resource.ts";
import type { Arguments } from "./tool.ts";

export interface Embed {
  embed: string;
}

/**
 * Puts one of the server's resources into a prompt.
 * @example
 * run: ({ id }) => [embed(`orders://order/${id}`), "Is this order late?"]
 */
export function embed(uri: string): Embed {
  return { embed: uri };
}

export interface Prompt<Context = unknown, Shape extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  description: string;
  /** Clients send every argument as a string. */
  input: Shape;
  complete?: { [Key in keyof Shape]?: Completer<Context> };
  /**
   * For a prompt whose first argument is a sentence: what the model should do with the line that was typed. It takes
   * the place of `run` when the client has passed on single words only.
   */
  forTypedLine?: string;
  /** The user's messages, in order. */
  run(args: Arguments<Shape>, context: Context): Awaitable<Reply | readonly (Reply | Embed)[]>;
}
