import { fileURLToPath } from "node:url";
import * as z from "zod";
import type { Approval, Call, Host } from "../define/context.ts";
import { portableSchema } from "../define/schema.ts";
import { FerruleError } from "../errors/error.ts";
import { flagsToAllow, notAllowed, type WritePolicy } from "../policy/writes.ts";
import { revealInvisible } from "../text/quote.ts";
import { type Exchange, InputNeeded, type Question } from "./exchange.ts";
import { readEnv } from "./settings.ts";
import { shortForm } from "./short-form.ts";

export const APPROVAL_PREFIX = "approve-";

export function sha256(text: string): string {
  // Loaded here because most processes never need it, and it is slow to load.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("base64url");
}

/** The questions of one call. A question stops the handler, which runs again once the client has answered. */
export class Questions {
  readonly #exchange: Exchange;
  readonly #host: Pick<Host, "env" | "remote">;
  readonly #policy: WritePolicy;
  /** What stopped the handler. It is kept here, since the handler may catch it. */
  #stop: Error | undefined;
  /** The action that the handler was told to go ahead with. */
  #approved: string | undefined;

  constructor(exchange: Exchange, host: Pick<Host, "env" | "remote">, policy: WritePolicy) {
    this.#exchange = exchange;
    this.#host = host;
    this.#policy = policy;
  }

  throwIfStopped(): void {
    if (this.#stop) throw this.#stop;
  }

  /** Returns if the flags or the person allow the action. Used before the handler has started. */
  confirm({ action, content, to = [], flag }: Approval): void {
    this.throwIfStopped();
    const destinations = typeof to === "string" ? [{ name: to }] : [to].flat();
    const unlisted = notAllowed(this.#policy, destinations);
    if (destinations.length > 0 && unlisted.length === 0) return;
    const message = revealInvisible(content ? `${action}\n\n${content}` : action);
    const allowedBy = flag ?? (this.#policy.write && flagsToAllow(unlisted));
    const form = z.object(
      this.#exchange.habits?.acceptsEmptyForms ? { answer: z.enum(["Allow", "Decline"]) } : {},
    );
    // Keyed by what was shown: if the destination or content differs on the next run, it asks again.
    const { answer } = this.#answerTo(APPROVAL_PREFIX + sha256(message), message, form, action, allowedBy);
    if (answer === "Decline") throw declined(action);
  }

  readonly approve: Call["approve"] = (approval) => {
    this.confirm(approval);
    this.#approved ??= approval.action;
  };

  readonly ask: Call["ask"] = (key, message, fields) =>
    this.#answerTo(key, message, z.object(fields), message) as never;

  readonly projectDirs: Call["projectDirs"] = () => {
    const { roots } = this.#exchange;
    if (this.#host.remote) return [];
    if (roots === "ask") return this.#stopFor("roots", { type: "roots" }, "the project's folders");
    const folders = roots.flatMap(localPath);
    const project = readEnv(this.#host.env, "CLAUDE_PROJECT_DIR");
    return folders.length === 0 && project ? [project] : folders;
  };

  #answerTo(key: string, message: string, form: z.ZodObject, subject: string, flag?: string) {
    this.throwIfStopped();
    const { answers, canAsk, habits } = this.#exchange;
    const answer = Object.hasOwn(answers, key) ? answers[key] : undefined;
    const fix = flag
      ? `They can allow it by starting the server with ${flag}`
      : "They must do it themselves, or use a client that can ask";
    if (answer?.action === "decline") throw declined(subject);
    // A client with nobody at it cancels every question.
    if (answer?.action === "cancel")
      throw new FerruleError(
        "denied",
        `This needs the person's answer, and nobody answered: ${subject}`,
        fix,
      );
    const content = answer && form.safeParse(answer.content ?? {});
    if (content?.success) return content.data;
    if (canAsk) {
      const isCut = habits?.cutsQuestions && key.startsWith(APPROVAL_PREFIX);
      const shown = isCut ? shortForm(message) : { message, schema: portableSchema(form) };
      return this.#stopFor(key, { type: "form", ...shown }, subject);
    }
    throw new FerruleError(
      "denied",
      `This needs the person's answer, and the client cannot ask: ${subject}`,
      fix,
    );
  }

  /** Running the handler again would repeat whatever it did after an approval. */
  #stopFor(key: string, question: Question, subject: string): never {
    this.#stop ??=
      this.#approved === undefined
        ? new InputNeeded(key, question)
        : new FerruleError(
            "unknown_outcome",
            `The call stopped at a second question (${subject}), and what was approved before may have been done (${this.#approved})`,
            "Check what was done, then make a separate call for each thing that is left",
          );
    throw this.#stop;
  }
}

function declined(subject: string): FerruleError {
  return new FerruleError("denied", `The person declined: ${subject}`, "Do not try again unless they ask");
}

/** Nothing for a root with another scheme, or on another host. */
function localPath(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}
