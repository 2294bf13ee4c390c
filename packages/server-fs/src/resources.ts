import { basename, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { watchPlace } from "@ferrule/core/internal/files";
import { completePath } from "./completion.ts";
import { resource } from "./define.ts";
import { contents } from "./read/contents.ts";

// The template holds the first slash. On Windows a drive letter follows it.
const ROOT = sep === "/" ? "/" : "";

export const fileResource = resource({
  name: "file",
  uri: "file:///{+path}",
  description: "A file in the allowed folders, or with a closing slash a folder's listing.",
  read: ({ path }, context) => contents(context, context.whitelist.locate(ROOT + path)),
  // Clients list at start, so the files themselves are left to completion.
  list: ({ whitelist }) =>
    [...new Set(whitelist.roots.map(({ path }) => path))].map((path) => ({
      // A Windows share's host goes in the path, where the template can match it.
      uri: pathToFileURL(join(path, sep)).href.replace(/^file:\/\/(?!\/)/, "file://///"),
      name: `${basename(path)}/`,
      mimeType: "text/plain",
    })),
  complete: {
    path: (typed, { whitelist }) =>
      completePath(whitelist, ROOT + typed).map((path) => path.slice(ROOT.length)),
  },
  watch: ({ path }, { whitelist }, changed) => watchPlace(whitelist, whitelist.locate(ROOT + path), changed),
});
