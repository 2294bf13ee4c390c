import { byteSize, FerruleError, z } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";
import { withPathsLocked } from "@ferrule/core/internal/files";
import { planAppend } from "../change/append.ts";
import { commit } from "../change/commit.ts";
import { alreadyExists } from "../change/inspect.ts";
import { Plan } from "../change/plan.ts";
import { fileOf } from "../change/steps.ts";
import { type Context, tool } from "../define.ts";
import { endsInSeparator } from "../support/paths.ts";

export const write = tool({
  name: "write",
  effect: "change",
  description: "Write a file, making its folders. Default mode: create. A path ending in / makes a folder.",
  input: {
    path: z.string(),
    content: z.string().optional(),
    mode: z.enum(["create", "overwrite", "append"]).optional(),
    base64: z.boolean().optional(),
  },
  target: ({ path }) => path,
  run: ({ path, content, mode = "create", base64 }, context) =>
    context.inTurn(() => {
      const place = context.whitelist.locate(path, "write");
      return withPathsLocked([place.path], context.signal, () => {
        if (endsInSeparator(path)) return makeFolder(context, place, content);
        if (content === undefined && mode !== "create")
          throw new FerruleError(
            "invalid",
            `content is missing, and ${mode} needs it`,
            'For no text, give ""',
          );
        return writeFile(context, place, base64 ? fromBase64(content ?? "") : (content ?? ""), mode);
      });
    }),
});

function writeFile(context: Context, place: NamedPath, content: string | Buffer, mode: string) {
  const { whitelist } = context;
  // Core has looked for masks in the arguments, but cannot see into base64.
  if (typeof content !== "string")
    whitelist.masker.refuseMasks(content.toString("latin1").replaceAll("\0", ""));
  const bytes = Buffer.from(content);
  const size = byteSize(bytes.length);
  const plan = new Plan(context);
  const before = plan.entry(place);
  if (before && before.type !== "file")
    throw new FerruleError("invalid", `${place.name} is not a regular file`, "Name a file");
  if (before && mode === "create")
    throw alreadyExists(place, "Set mode to overwrite or append, or use fs_edit");
  if (before && mode === "append")
    return commit(context, `Appended ${size} to ${place.name}`, [planAppend(whitelist, place, content)]);
  plan.put(place, fileOf(bytes));
  const summary = before
    ? `Overwrote ${place.name} (${size}, was ${byteSize(before.size)})`
    : `Created ${place.name} (${size})`;
  return commit(context, summary, plan.steps, { isOverwrite: !!before });
}

function makeFolder(context: Context, place: NamedPath, content: string | undefined) {
  if (content)
    throw new FerruleError(
      "invalid",
      "A path that ends in / is a folder, and takes no content",
      "Add a file name",
    );
  const plan = new Plan(context);
  const found = plan.entry(place);
  if (found?.type === "folder") return `${place.name}/ already exists.`;
  if (found) throw alreadyExists(place);
  plan.put(place, { type: "folder" });
  return commit(context, `Created ${place.name}/`, plan.steps);
}

/** Node's decoder skips what it does not know, and would write other bytes than were meant. */
function fromBase64(text: string): Buffer {
  const digits = text.replace(/\s+/g, "").replace(/={1,2}$/, "");
  if (digits.length % 4 !== 1 && !/[^\w+/-]/.test(digits)) return Buffer.from(digits, "base64");
  throw new FerruleError("invalid", "content is not base64", "Send the digits alone, or leave out base64");
}
