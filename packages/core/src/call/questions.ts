import { fileURLToPath } from "node:url";
import * as z from "zod";
import type { Approval, Call, Host } from "../define/context.ts";
import { portableSchema } from "../define/schema.ts";
import { FerruleError } from "../reply/error.ts";
import { revealInvisible } from "../reply/untrusted.ts";
import { type Exchange, InputNeeded } from "./exchange.ts";
import { readEnv } from "./settings.ts";

export const APPROVAL_PREFIX = "approve-";

export function sha256(text: string): string {
  // Loaded here because most processes never need it, and it is slow to load.
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("base64url");
}

/** The parts of a call that turn to the client. */
export function questions(exchange: Exchange, host: Host): Pick<Call, "approve" | "ask" | "projectDirs"> {
  function answerTo(key: string, message: string, form: z.ZodObject, subject: string, flag?: string) {
    const answer = Object.hasOwn(exchange.answers, key) ? exchange.answers[key] : undefined;
    if (answer && !answer.accepted) {
      throw new FerruleError("denied", `The person declined: ${subject}`, "Do not try again unless they ask");
    }
    const content = answer && form.safeParse(answer.content ?? {});
    if (content?.success) return content.data;
    if (exchange.canAsk) throw new InputNeeded(key, { type: "form", message, schema: portableSchema(form) });
    throw new FerruleError(
      "denied",
      `This needs the person's answer, and the client cannot ask: ${subject}`,
      flag
        ? `They can allow it by starting the server with ${flag}`
        : "They must do it themselves, or use a client that can ask",
    );
  }

  return {
    approve({ action, content, flag }: Approval) {
      const message = revealInvisible(content ? `${action}\n\n${content}` : action);
      // Keyed by what was shown: if the destination or content differs on the next run, it asks again.
      answerTo(APPROVAL_PREFIX + sha256(message), message, z.object({}), action, flag);
    },

    ask: (key, message, fields) => answerTo(key, message, z.object(fields), message) as never,

    projectDirs() {
      if (host.remote) return [];
      if (exchange.roots === "ask") throw new InputNeeded("roots", { type: "roots" });
      const roots = exchange.roots.flatMap(localPath);
      const project = readEnv(host.env, "CLAUDE_PROJECT_DIR");
      return roots.length === 0 && project ? [project] : roots;
    },
  };
}

/** Nothing for a root with another scheme, or on another host. */
function localPath(uri: string): string[] {
  try {
    return [fileURLToPath(uri)];
  } catch {
    return [];
  }
}
