import type { JsonSchema } from "../define/schema.ts";
import { Interruption } from "../errors/interruption.ts";
import type { ClientHabits } from "./clients.ts";

export interface Caller {
  id: string;
  /** OAuth scopes such as `fs:read`. Without them, the caller may do everything. */
  scopes?: readonly string[];
  /** For the audit log: the person's name or address, and the OAuth client that they came through. */
  name?: string | undefined;
  client?: string | undefined;
  /** Over HTTP, collects the request's work, which may outlast its connection. */
  work?: Promise<unknown>[];
}

export const LOCAL_CALLER: Caller = { id: "local" };

export type Question = { type: "form"; message: string; schema: JsonSchema } | { type: "roots" };
export type Answer = { action: "accept" | "decline" | "cancel"; content?: unknown };

/** One request as the pipeline sees it, whatever the transport and protocol era. */
export interface Exchange {
  caller: Caller;
  signal: AbortSignal;
  /** Set when the client wants progress. */
  onProgress?: ((update: { progress: number; total?: number; message: string }) => void) | undefined;
  /** Whether the client can show a form to the person. */
  canAsk: boolean;
  habits?: ClientHabits;
  /** Verified answers to this call's earlier questions. */
  answers: Readonly<Record<string, Answer>>;
  /** The client's root URIs, or `ask` when it has some that are not known yet. */
  roots: readonly string[] | "ask";
}

/** For work that no request waits on, so that nothing can be asked or cancelled. */
export function unattended(caller: Caller, roots: readonly string[] = []): Exchange {
  return { caller, signal: new AbortController().signal, canAsk: false, answers: {}, roots };
}

export class InputNeeded extends Interruption {
  readonly key: string;
  readonly question: Question;

  constructor(key: string, question: Question) {
    super("The client must answer a question first");
    this.key = key;
    this.question = question;
  }
}

/** Ties a cursor to its caller as well as its call. */
export function cursorScope({ caller }: Exchange, call: string): string {
  return caller.id === LOCAL_CALLER.id ? call : `${caller.id}\n${call}`;
}
