import { type FSWatcher, watch } from "node:fs";
import { basename, join } from "node:path";
import { isFerruleError } from "../reply/error.ts";
import type { Place, Whitelist } from "./whitelist.ts";

/**
 * Reports changes to a file, or to the entries directly in a folder, and returns how to stop. It watches from the
 * folder above, so it outlasts a save by rename, a deletion and a re-creation.
 */
export function watchPlace(whitelist: Whitelist, place: Place, changed: () => void): () => void {
  const watchFolder = (folder: Place, onEntry: (name: string) => void) =>
    whitelist.inside(folder, (path) =>
      watch(path, { persistent: false }, (_, name) => onEntry(name ?? basename(place.path))).on(
        "error",
        () => {},
      ),
    );
  const watchEntries = () =>
    watchFolder(place, (name) => whitelist.permits(join(place.path, name)) && changed());

  const parent = whitelist.parentOf(place);
  if (parent.path === place.path || !whitelist.permits(parent.path)) {
    const watcher = watchEntries();
    return () => watcher.close();
  }
  let entries: FSWatcher | undefined;
  const renew = () => {
    entries?.close();
    try {
      entries = watchEntries();
    } catch (error) {
      // It is a file, or missing for now.
      if (!isFerruleError(error)) throw error;
    }
  };
  const above = watchFolder(parent, (name) => {
    if (name !== basename(place.path)) return;
    renew();
    changed();
  });
  renew();
  return () => {
    above.close();
    entries?.close();
  };
}
