import { basename, join, parse } from "node:path";
import { FerruleError, isFerruleError } from "@ferrule/core";
import type { NamedPath, Opened, Whitelist } from "@ferrule/core/files";
import { visibleEntries } from "../find/entries.ts";
import { unlessRefused } from "../support/attempt.ts";

const NAMES_SUGGESTED = 3;

const stemOf = (name: string) => parse(name).name.toLowerCase();

/** An import of `./walk.js` often means `walk.ts`, so a missing file's error names the files with the same stem. */
export function openOrSuggest(whitelist: Whitelist, place: NamedPath): Opened {
  try {
    return whitelist.open(place);
  } catch (error) {
    if (!isFerruleError(error, "not_found")) throw error;
    const folder = whitelist.parentOf(place);
    const stem = stemOf(basename(place.path));
    const names = (unlessRefused(() => visibleEntries(whitelist, folder)) ?? [])
      .filter(({ name }) => stemOf(name) === stem)
      .slice(0, NAMES_SUGGESTED)
      .map(({ name }) => whitelist.nameOf(join(folder.path, name)));
    throw names.length > 0 ? new FerruleError("not_found", error.what, `Try ${names.join(" or ")}`) : error;
  }
}
