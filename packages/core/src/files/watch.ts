import { type FSWatcher, watch } from "node:fs";
import { basename, join } from "node:path";
import { FerruleError, isFerruleError } from "../errors/error.ts";
import { errorCode } from "./errors.ts";
import type { NamedPath, Whitelist } from "./whitelist.ts";

/**
 * Reports changes to a file, or to the entries directly in a folder, and returns how to stop. It watches each folder
 * on the way there, so it outlasts a save by rename, and a checkout that deletes a folder and makes it anew.
 */
export function watchPlace(whitelist: Whitelist, place: NamedPath, changed: () => void): () => void {
  const way = wayTo(whitelist, place);
  const watchers: FSWatcher[] = [];
  const stopFrom = (level: number) => {
    for (const watcher of watchers.splice(level)) watcher.close();
  };

  function onEvent(level: number, name: string | null): void {
    const next = way[level + 1];
    if (next ? name && name !== basename(next.path) : !whitelist.permits(join(place.path, name ?? "")))
      return;
    if (next) watchFrom(level + 1);
    changed();
  }

  function watchFrom(first: number): void {
    stopFrom(first);
    try {
      for (let level = first; level < way.length; level++) {
        const watcher = whitelist.inside(way[level] as NamedPath, (path) =>
          watchFolder(path, (name) => onEvent(level, name)),
        );
        watchers.push(watcher.on("error", () => {}));
      }
    } catch (error) {
      // The rest of the way may be a file, or missing for now. After the start there is nobody to tell of worse.
      const isExpected = watchers.length > 0 && !isFerruleError(error, "unavailable");
      if (isFerruleError(error) && (first > 0 || isExpected)) return;
      stopFrom(0);
      throw error;
    }
  }

  watchFrom(0);
  return () => stopFrom(0);
}

function watchFolder(path: string, onEvent: (name: string | null) => void): FSWatcher {
  try {
    return watch(path, { persistent: false }, (_, name) => onEvent(name));
  } catch (error) {
    // Linux reports its limit on watches with the code for a full disk.
    if (errorCode(error) !== "ENOSPC") throw error;
    const fix = "End other subscriptions, or raise fs.inotify.max_user_watches";
    throw new FerruleError("unavailable", "The system's limit on watched folders is reached", fix, {
      cause: error,
    });
  }
}

/** From the outermost allowed folder down to the place itself. */
function wayTo(whitelist: Whitelist, place: NamedPath): NamedPath[] {
  const parent = whitelist.parentOf(place);
  return parent.path !== place.path && whitelist.permits(parent.path)
    ? [...wayTo(whitelist, parent), place]
    : [place];
}
