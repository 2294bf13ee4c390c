import { join } from "node:path";
import { parseName, type Reply } from "@ferrule/core";
import { repositoryMap } from "@ferrule/core/code";
import type { NamedPath } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { unlessRefused } from "../support/attempt.ts";
import { statsOf } from "../support/opened.ts";
import { readSource } from "../text/source.ts";
import { entriesAt } from "./entries.ts";
import { filesBelow, type WalkFilter } from "./files-below.ts";
import { withSlashes } from "./glob.ts";

/** Shows the files and symbols below a folder that the rest of its code uses most. */
export async function codeMap(context: Context, top: NamedPath, filter: WalkFilter): Promise<Reply> {
  const { whitelist } = context;
  const files = statsOf(whitelist, top).isFile()
    ? [top]
    : (await entriesAt(context, top, await filesBelow(context, top, filter))).flatMap(({ folder, entries }) =>
        entries.map(({ name }) => whitelist.placeOf(join(folder.path, name))),
      );
  const byName = new Map(files.map((file) => [withSlashes(parseName(file.name)), file]));
  return repositoryMap([...byName.keys()], (name) =>
    unlessRefused(() => readSource(whitelist, byName.get(name) as NamedPath).text),
  );
}
