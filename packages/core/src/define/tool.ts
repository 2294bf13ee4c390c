import type * as z from "zod";
import type { Awaitable, Reply } from "../paging/page.ts";
import type { Approval } from "./context.ts";

/**
 * What a tool does to the world. It decides the annotations, `--read-only`, the OAuth scope and approval.
 * - `read` changes nothing, and gets a `cursor` argument.
 * - `add` creates something.
 * - `change` overwrites or removes, but can be taken back.
 * - `destroy` cannot be taken back, so the person is always asked first.
 */
export type Effect = "read" | "add" | "change" | "destroy";

export type Arguments<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

export interface Tool<Context = unknown, Shape extends z.ZodRawShape = z.ZodRawShape, Values = unknown> {
  /** Without the namespace, which core adds. */
  name: string;
  effect: Effect;
  description: string;
  /** Unknown arguments are refused. Nested objects are `z.strictObject`, for the same reason. */
  input: Shape;
  run(args: Arguments<Shape>, context: Context): Awaitable<Reply>;
  /** Whether this call of a write tool changes nothing, as in a dry run. It is then paged like a read. */
  onlyReads?(args: Arguments<Shape>): boolean;
  /** What the call is about, for the audit log: names and ids, never contents. */
  target?(args: Arguments<Shape>): string | readonly string[] | undefined;
  /**
   * What the person is asked before a write runs, or nothing if they need not be. A `destroy` always asks, by
   * default with the tool's name and arguments.
   */
  confirm?(args: Arguments<Shape>, context: Context): Awaitable<Approval | undefined>;
  /** Whether this tool reaches nothing beyond this machine. By default, as its server says. */
  local?: boolean;
  /** The arguments that are checked for credentials before a write leaves the machine. By default, all. */
  outgoing?(args: Arguments<Shape>): unknown;
  /** Lists the tool only under some settings. */
  when?(settings: Values): boolean;
  /**
   * Whether every call asks the person under these settings, as a `destroy` does. Claude Code then shows the
   * arguments in its own prompt first, whatever its allow rules say.
   */
  alwaysAsks?(settings: Values): boolean;
  /** Has Claude Code load the tool without a search. It then costs its tokens in every request of every session. */
  alwaysLoad?: boolean;
}

export function annotationsOf(effect: Effect, local: boolean) {
  // What the protocol already assumes is left out, since every word of a tool list costs tokens.
  const hints = effect === "read" ? { readOnlyHint: true } : { destructiveHint: effect !== "add" };
  return local ? { ...hints, openWorldHint: false } : hints;
}
