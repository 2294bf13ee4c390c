import { basename, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { unless } from "@ferrule/core";
import { watchPlace } from "@ferrule/core/internal/files";
import { completePath } from "./completion.ts";
import { resource } from "./define.ts";
import { contents } from "./read/contents.ts";

// The template holds the first slash. On Windows a drive letter follows it.
const ROOT = sep === "/" ? "/" : "";
/** Claude Code attaches only what is listed, and Codex gives the whole list to its model. */
const MAX_LISTED = 300;

// A Windows share's host goes in the path, where the template can match it.
const uriOf = (path: string) => pathToFileURL(path).href.replace(/^file:\/\/(?!\/)/, "file://///");

function nearestTop(files: readonly string[], limit: number): string[] {
  const byDepth: string[][] = [];
  for (const file of files) {
    const depth = file.split("/").length;
    byDepth[depth] ??= [];
    byDepth[depth].push(file);
  }
  return byDepth.flat().slice(0, limit);
}

export const fileResource = resource({
  name: "file",
  uri: "file:///{+path}",
  description: "A file in the allowed folders, or with a closing slash a folder's listing.",
  read: ({ path }, context) => contents(context, context.whitelist.locate(ROOT + path)),
  async list({ whitelist, signal }) {
    const roots = [...new Set(whitelist.roots.map(({ path }) => path))];
    const walks = roots.map(async (path) => {
      const select = (files: readonly string[]) => nearestTop(files, Math.ceil(MAX_LISTED / roots.length));
      const walked = await unless(
        whitelist.walk(whitelist.placeOf(path), { signal, select }),
        "not_found",
        "denied",
      );
      return (walked?.files ?? []).map((file) => join(path, file));
    });
    return [
      ...roots.map((path) => ({
        uri: uriOf(join(path, sep)),
        name: `${basename(path)}/`,
        mimeType: "text/plain",
      })),
      ...[...new Set((await Promise.all(walks)).flat())].map((path) => ({
        uri: uriOf(path),
        name: whitelist.nameOf(path),
      })),
    ];
  },
  complete: {
    path: (typed, { whitelist }) =>
      completePath(whitelist, ROOT + typed).map((path) => path.slice(ROOT.length)),
  },
  watch: ({ path }, { whitelist }, changed) => watchPlace(whitelist, whitelist.locate(ROOT + path), changed),
});
