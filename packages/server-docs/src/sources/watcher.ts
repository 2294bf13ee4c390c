import { type Dirent, type FSWatcher, readdirSync, statfsSync, statSync, watch } from "node:fs";
import { basename, join, posix, sep } from "node:path";
import { errorCode } from "@ferrule/core/internal/files";

// NFS, SMB, CIFS, SMB2, FUSE, 9p and VirtualBox: changes made on the other side raise no event.
const SHARED_DISKS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x65735546, 0x01021997, 0x786f4256];
const CLOCK_SLACK_MS = 10;
const MAX_TOUCHED = 1000;
// A folder with no listed file may be ignored, or may only hold ignored files, so the nearest ones are watched.
const MAX_UNLISTED_FOLDERS = 1000;
// Files that mark a build folder or a Python environment.
const CACHE_MARKERS = ["CACHEDIR.TAG", "pyvenv.cfg"];
// These watch a whole tree at no cost. Windows also refuses to rename a folder while one inside it is watched.
const WATCHES_TREES = process.platform === "win32" || process.platform === "darwin";

/** Watches the folders of a tree. On Linux it does so one by one, so that ignored ones such as `node_modules` cost nothing. */
export class TreeWatcher {
  /** Whether every change raises its event before the next request is read. Only Linux promises that. */
  reliable = false;
  readonly #root: string;
  readonly #isDeep: boolean;
  readonly #matters: (name: string) => boolean;
  readonly #watchers = new Map<string, { watcher?: FSWatcher; inode: number }>();
  #touched: Set<string> | undefined = new Set();
  #closed = false;

  /** Unless `isDeep`, only the root is watched. */
  constructor(root: string, matters: (name: string) => boolean, isDeep: boolean) {
    this.#isDeep = isDeep;
    this.#root = root;
    this.#matters = matters;
  }

  /**
   * Watches the folders of `files`, which were listed from `listedAt` on, and the folders beside them. Returns the
   * links that it saw among those files, since the listing has none.
   */
  cover(files: readonly string[], listedAt: number, changed: () => void): string[] {
    const links: string[] = [];
    if (this.#closed) return links;
    const folders = new Set(["."]);
    for (const file of files) {
      for (let folder = posix.dirname(file); !folders.has(folder); folder = posix.dirname(folder))
        folders.add(folder);
    }
    const listed = new Set(folders);
    this.reliable = process.platform === "linux" && !SHARED_DISKS.includes(statfsSync(this.#root).type);
    for (const folder of folders) {
      try {
        const path = join(this.#root, folder);
        // A change between the listing and the start of the watch raised no event.
        if (this.#watch(folder, changed) && statSync(path).mtimeMs >= listedAt - CLOCK_SLACK_MS) {
          this.#touched = undefined;
          changed();
        }
        if (!this.#isDeep) break;
        const entries = readdirSync(path, { withFileTypes: true });
        const isFull = folders.size - listed.size >= MAX_UNLISTED_FOLDERS;
        const endsSearch = (entry: Dirent) => (isFull ? entry.isFile() : CACHE_MARKERS.includes(entry.name));
        if (!listed.has(folder) && entries.some(endsSearch)) continue;
        for (const entry of entries) {
          if (/^(?:\.git|node_modules)$/.test(entry.name)) continue;
          if (entry.isDirectory()) folders.add(posix.join(folder, entry.name));
          else if (entry.isSymbolicLink() && listed.has(folder)) links.push(posix.join(folder, entry.name));
        }
      } catch (error) {
        if (errorCode(error) !== "EACCES") this.reliable = false;
      }
    }
    for (const folder of this.#watchers.keys()) if (!folders.has(folder)) this.#drop(folder);
    return links;
  }

  /** Takes the files that raised events since the last call. Returns nothing if a folder changed too. */
  takeTouched(): Set<string> | undefined {
    const touched = this.#touched;
    this.#touched = new Set();
    return touched;
  }

  /** Whether the root is another folder than the one watched, as after a folder above it was moved. */
  rootReplaced(): boolean {
    return statSync(this.#root, { throwIfNoEntry: false })?.ino !== this.#watchers.get(".")?.inode;
  }

  close(): void {
    this.#closed = true;
    for (const folder of this.#watchers.keys()) this.#drop(folder);
  }

  /** Watches a folder, and returns false if it was watched already. */
  #watch(folder: string, changed: () => void): boolean {
    const path = join(this.#root, folder);
    const inode = statSync(path).ino;
    if (this.#watchers.get(folder)?.inode === inode) return false;
    this.#drop(folder);
    if (WATCHES_TREES && folder !== ".") {
      this.#watchers.set(folder, { inode });
      return true;
    }
    const lost = () => {
      this.#drop(folder);
      this.#touched = undefined;
      changed();
    };
    const recursive = WATCHES_TREES && this.#isDeep;
    const watcher = watch(path, { persistent: false, recursive }, (_, name) => {
      // A folder that is deleted and made again often gets its old inode, but not its old watch.
      if (!name || name === basename(path)) return lost();
      const entry = posix.join(folder, name.replaceAll(sep, "/"));
      if (recursive && !this.#watchers.has(posix.dirname(entry))) return;
      const isFolder = this.#isFolder(entry);
      if (!isFolder && !this.#matters(basename(name))) return;
      if (isFolder || (this.#touched?.add(entry).size ?? 0) > MAX_TOUCHED) this.#touched = undefined;
      changed();
    });
    this.#watchers.set(folder, { watcher: watcher.on("error", lost), inode });
    return true;
  }

  #isFolder(path: string): boolean {
    try {
      return this.#watchers.has(path) || statSync(join(this.#root, path)).isDirectory();
    } catch {
      return false;
    }
  }

  #drop(folder: string): void {
    this.#watchers.get(folder)?.watcher?.close();
    this.#watchers.delete(folder);
  }
}
