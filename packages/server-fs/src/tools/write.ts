import { byteSize, FerruleError, z } from "@ferrule/core";
import type { Place } from "@ferrule/core/files";
import { editable, splice, withLineFeeds } from "@ferrule/core/internal/files";
import { alreadyExists } from "../change/apply.ts";
import { commit } from "../change/commit.ts";
import { foldersAbove, look } from "../change/inspect.ts";
import { MAX_EDIT_BYTES } from "../change/rewrites.ts";
import { fileOf, rewrite } from "../change/steps.ts";
import { type Context, tool } from "../define.ts";
import { endsInSeparator } from "../support/paths.ts";

export const write = tool({
  name: "write",
  effect: "change",
  description:
    "Write a whole file, making its folders. The default mode, create, never overwrites. A path ending in / makes a folder.",
  input: {
    path: z.string(),
    content: z.string().optional(),
    mode: z.enum(["create", "overwrite", "append"]).optional(),
    base64: z.boolean().optional(),
  },
  target: ({ path }) => path,
  run: ({ path, content, mode = "create", base64 }, context) =>
    context.inTurn(() => {
      const { whitelist } = context;
      const place = whitelist.locate(path, "write");
      if (endsInSeparator(path)) return makeFolder(context, place, content);
      if (content === undefined && mode !== "create") {
        throw new FerruleError("invalid", `content is missing, and ${mode} needs it`, 'For no text, give ""');
      }
      const bytes = base64 ? fromBase64(content ?? "") : Buffer.from(content ?? "");
      const size = byteSize(bytes.length);
      const before = look(whitelist, place);
      if (!before) {
        return commit(context, `Created ${place.name} (${size})`, [
          ...foldersAbove(whitelist, place),
          { place, after: fileOf(bytes) },
        ]);
      }
      if (before.type !== "file")
        throw new FerruleError("invalid", `${place.name} is not a regular file`, "Name a file");
      if (mode === "create") throw alreadyExists(place, "Set mode to overwrite or append, or use fs_edit");
      if (mode === "overwrite") {
        return commit(context, `Overwrote ${place.name} (${size}, was ${byteSize(before.size)})`, [
          { place, before, after: fileOf(bytes) },
        ]);
      }
      const old = whitelist.readUnmasked(place, MAX_EDIT_BYTES);
      const joined = base64
        ? Buffer.concat([old.bytes, bytes])
        : withTextAppended(old.bytes, content ?? "", place.name);
      return commit(context, `Appended ${size} to ${place.name}`, [rewrite(place, old, joined)]);
    }),
});

function makeFolder(context: Context, place: Place, content: string | undefined) {
  if (content)
    throw new FerruleError(
      "invalid",
      "A path that ends in / is a folder, and takes no content",
      "Add a file name",
    );
  const found = look(context.whitelist, place);
  if (found?.type === "folder") return `${place.name}/ already exists.`;
  if (found) throw alreadyExists(place);
  return commit(context, `Created ${place.name}/`, [
    ...foldersAbove(context.whitelist, place),
    { place, after: { type: "folder" } },
  ]);
}

/** Node's decoder skips what it does not know, and would write other bytes than were meant. */
function fromBase64(text: string): Buffer {
  const digits = text.replace(/\s+/g, "").replace(/={1,2}$/, "");
  if (digits.length % 4 !== 1 && !/[^\w+/-]/.test(digits)) return Buffer.from(digits, "base64");
  throw new FerruleError("invalid", "content is not base64", "Send the digits alone, or leave out base64");
}

/** In the file's own encoding, and with its line ends. */
function withTextAppended(bytes: Buffer, text: string, name: string): Buffer {
  const file = editable(bytes, name, {
    encodingHint: "Append only ASCII, or bytes with base64",
    binaryHint: "Append bytes with base64",
  });
  const view = withLineFeeds(file.text);
  const end = [{ start: view.length, end: view.length, text }];
  file.check(view, end);
  return file.encode(splice(file.text, view, end));
}
