// A call that needs the client's answer takes several rounds. What was answered travels with the client,
// signed, so that any replica can take the next round.
import {
  createRequestStateCodec,
  inputRequired,
  inputResponse,
  ProtocolError,
  ProtocolErrorCode,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Answer, InputNeeded } from "../call/exchange.ts";
import { APPROVAL_PREFIX, sha256 } from "../call/questions.ts";
import type { Store } from "./store/store.ts";

const APPROVAL_SECONDS = 600;

export interface PriorAnswers {
  answers: Record<string, Answer>;
  roots?: string[];
}

interface State extends PriorAnswers {
  /** Digest of the caller, the method and its exact arguments. */
  call: string;
  asked: string;
  nonce: string;
}

export class ApprovalState {
  readonly #secret: string | undefined;
  readonly #store: Store | undefined;
  #codec: ReturnType<typeof createRequestStateCodec<State>> | undefined;
  /** Without a store: when each answered question expires, oldest first. */
  readonly #used = new Map<string, number>();

  /** Replicas that share `secret` accept each other's approvals. Without it, only this process does. */
  constructor(secret?: string, store?: Store) {
    this.#secret = secret;
    this.#store = store;
  }

  async ask({ key, question }: InputNeeded, known: PriorAnswers, call: string) {
    const request =
      question.type === "roots"
        ? inputRequired.listRoots()
        : inputRequired.elicit({ message: question.message, requestedSchema: question.schema as never });
    const state = { ...known, call: sha256(call), asked: key, nonce: crypto.randomUUID() };
    return inputRequired({
      inputRequests: { [key]: request },
      requestState: await this.#signer().mint(state),
    });
  }

  /** What the client has answered so far. An approval that was not asked for counts for nothing. */
  async known(context: ServerContext, call: () => string): Promise<PriorAnswers> {
    const signed = context.mcpReq.requestState<string>();
    if (signed === undefined) return { answers: unaskedAnswers(context.mcpReq.inputResponses) };
    const state = await this.#signer()
      .verify(signed, context)
      .catch(() => undefined);
    if (state?.call !== sha256(call())) throw invalidState();
    const { answers, roots, asked } = state;
    const response = inputResponse(context.mcpReq.inputResponses, asked);
    const holdsAnswers = response.kind === "elicit" || Object.keys(answers).length > 0;
    if (holdsAnswers && !(await this.#markUsed(state.nonce))) throw invalidState();
    if (response.kind === "roots") return { answers, roots: response.roots.map(({ uri }) => uri) };
    if (response.kind !== "elicit") return { answers, roots };
    return {
      answers: { ...answers, [asked]: answerOf(response) },
      roots,
    };
  }

  /** An approval is good for one call. Says whether this is its first use. */
  async #markUsed(nonce: string): Promise<boolean> {
    // Twice its life, for a replica whose clock is behind.
    const keptMs = APPROVAL_SECONDS * 2000;
    if (this.#store) return this.#store.swap(`approval:${nonce}`, undefined, "used", keptMs);
    if (this.#used.has(nonce)) return false;
    for (const [old, expires] of this.#used) {
      if (expires > Date.now()) break;
      this.#used.delete(old);
    }
    this.#used.set(nonce, Date.now() + keptMs);
    return true;
  }

  #signer() {
    this.#codec ??= createRequestStateCodec<State>({
      key: sha256(`ferrule rounds ${this.#secret ?? crypto.randomUUID()}`),
      ttlSeconds: APPROVAL_SECONDS,
    });
    return this.#codec;
  }
}

function invalidState(): ProtocolError {
  const message =
    "invalid: The approval has expired, was used, or belongs to another call. Make the call again; replicas need one FERRULE_HTTP_SECRET.";
  return new ProtocolError(ProtocolErrorCode.InvalidParams, message, { reason: "invalid_request_state" });
}

/** A client may fill in a form before it is asked to. It may not approve that way. */
function unaskedAnswers(responses: Record<string, unknown> = {}): PriorAnswers["answers"] {
  const forms = Object.keys(responses).filter((key) => !key.startsWith(APPROVAL_PREFIX));
  return Object.fromEntries(
    forms.flatMap((key) => {
      const response = inputResponse(responses, key);
      return response.kind === "elicit" ? [[key, answerOf(response)]] : [];
    }),
  );
}

function answerOf({ action, content }: Answer): Answer {
  return { action, content };
}
