import { closeSync } from "node:fs";
import { type Entry, type Page, type Reply, remember, stream } from "@ferrule/core";
import type { Masker, NamedPath, Opened } from "@ferrule/core/files";
import { entriesOf, staleCursor } from "@ferrule/core/internal";
import { fileError } from "@ferrule/core/internal/files";
import type { Context } from "../define.ts";
import { listing } from "../find/listing.ts";
import { MaskedFile } from "../text/masked-file.ts";
import { continues, versionOf } from "../text/version.ts";
import { fileReply, HELD_TEXT_BYTES, hasOutline, type ReadOptions } from "./file-reply.ts";
import { openOrSuggest } from "./suggest.ts";

/** Shows whatever is at a path: text, an image, a document, a binary or a folder. Credentials are masked. */
export function contents(context: Context, place: NamedPath, options: ReadOptions = {}): Page {
  const { whitelist } = context;
  // A generator, since the file must stay open for just as long as core reads the page.
  return stream(async function* (from, view) {
    const opened = openOrSuggest(whitelist, place);
    try {
      const reply = opened.stats.isDirectory()
        ? await listing(context, place, {})
        : unlessEdited(opened, whitelist.masker, () => fileReply(context, opened, options, view.raw));
      const isWhole = !from && !view.raw && !options.range && !options.fragment && !options.outline;
      const offersOutline = isWhole && opened.stats.isFile() && hasOutline(opened);
      for await (const entry of entriesOf(reply, from, view)) {
        if (typeof entry.content === "string") whitelist.masker.report(entry.content, view.leftOut);
        yield offersOutline ? withOutlineHint(entry) : entry;
      }
    } catch (error) {
      throw fileError(error, place.name);
    } finally {
      closeSync(opened.fd);
    }
  });
}

/** Adds to the `More:` line, should the page end at this entry. */
function withOutlineHint(entry: Entry): Entry {
  const rest = (unsent?: string) => {
    const { at, left } = entry.rest(unsent);
    return { at, left: `${left} (or set outline, then read one #name)` };
  };
  return { ...entry, rest };
}

/** Makes a cursor a `conflict` once the file has changed, other than by growing. */
function unlessEdited(opened: Opened, masker: Masker, reply: () => Promise<Reply>): Page {
  const { stats } = opened;
  const masked = new MaskedFile(opened, masker);
  return remember(
    () => versionOf(stats, masked),
    (version, { resumed }) => {
      // A position in held text means nothing in streamed text.
      const isReadAlike = version[0] <= HELD_TEXT_BYTES === stats.size <= HELD_TEXT_BYTES;
      if (resumed && !(isReadAlike && continues(version, stats, masked))) throw staleCursor();
      return reply();
    },
  );
}
