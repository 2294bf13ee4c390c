import { type Dirent, existsSync } from "node:fs";
import { join, parse, sep } from "node:path";
import { count, FerruleError } from "@ferrule/core";
import type { NamedPath, Whitelist } from "@ferrule/core/files";
import { missing, storedPath, yieldToEventLoop } from "@ferrule/core/internal/files";
import { entryAt } from "./inspect.ts";
import {
  bytesOf,
  type Creatable,
  END_CONTEXT_BYTES,
  type Entry,
  type Move,
  type Put,
  type Step,
} from "./steps.ts";

const MAX_ENTRIES = 200_000;

/** One name in the planned tree. It keeps its identity when it is moved. */
interface TreeNode {
  /** Its path on the disk. None if it is below a folder that is only planned. */
  origin: string | undefined;
  /** What is at `origin`, and what is planned. Read at first use. */
  state?: { onDisk: Entry | undefined; planned: Entry | undefined };
  children?: Map<string, TreeNode>;
  /** The step that creates it, while it is planned to exist. */
  creation?: Put | undefined;
}

/** An entry that ends up other than it is on the disk. `place` is where it was last written. */
export interface Difference {
  place: NamedPath;
  origin: string | undefined;
  onDisk: Entry | undefined;
  planned: Entry | undefined;
}

/** The files as they will be after some steps. Each step is planned on the result of those before, and nothing is written. */
export class Plan {
  readonly whitelist: Whitelist;
  readonly #signal: AbortSignal | undefined;
  readonly #drives = new Map<string, TreeNode>();
  /** The steps that create, remove or move something. */
  readonly #ordered: (Put | Move)[] = [];
  readonly #written = new Map<TreeNode, NamedPath>();

  constructor({ whitelist, signal }: { whitelist: Whitelist; signal?: AbortSignal | undefined }) {
    this.whitelist = whitelist;
    this.#signal = signal;
  }

  /** Files are rewritten first, while they are still where they were read. */
  get steps(): Step[] {
    const rewrites = [...this.#written].flatMap(([{ origin, state, creation }, last]): Step[] => {
      const { onDisk: before, planned: after } = state ?? {};
      if (creation || !origin || !before?.stats || before.type !== "file" || after?.type !== "file")
        return [];
      const place = last.path === origin ? last : this.whitelist.placeOf(origin);
      if (after.sameUpTo === undefined) return [{ place, before, after }];
      const offset = Math.max(0, after.sameUpTo - END_CONTEXT_BYTES);
      return [
        {
          place,
          stats: before.stats,
          offset,
          oldEnd: bytesOf(before, offset),
          newEnd: bytesOf(after, offset),
        },
      ];
    });
    return [...rewrites, ...this.#ordered];
  }

  get moves(): Move[] {
    return this.#ordered.filter((step) => "from" in step);
  }

  get differences(): Difference[] {
    return [...this.#written].flatMap(([{ origin, state }, place]) =>
      state && state.onDisk !== state.planned ? [{ place, origin, ...state }] : [],
    );
  }

  /** What will have this name. Protected entries are included, so check the name first. */
  entry(place: NamedPath): Entry | undefined {
    return this.#stateOf(this.#nodeAt(place.path)).planned;
  }

  /** Like `entry`, for what must exist. */
  existing(place: NamedPath): Entry {
    const entry = this.entry(place);
    if (entry) return entry;
    throw missing(place.name);
  }

  /** Plans a new entry and the folders above it, or new content for a file. */
  put(place: NamedPath, after: Creatable): void {
    const node = this.#nodeAt(place.path);
    const state = this.#stateOf(node);
    if (!state.planned) {
      this.#makeFoldersAbove(place);
      node.creation = { place };
      this.#ordered.push(node.creation);
    }
    // New content under a name that is in use gets a new time, so that build tools notice it.
    const like = after.type === "file" && (after.like ?? likeOf(state.planned));
    const isNewContent = like && (state.planned || state.onDisk);
    state.planned = isNewContent ? { ...after, like: { ...like, mtimeMs: undefined } } : after;
    if (node.creation) node.creation.after = state.planned;
    this.#written.set(node, place);
  }

  /** A folder must be emptied first. */
  remove(place: NamedPath): void {
    const node = this.#nodeAt(place.path);
    const state = this.#stateOf(node);
    const before = node.creation ? withoutStats(node.creation.after) : state.onDisk;
    this.#ordered.push({ place, before });
    state.planned = node.creation = undefined;
    this.#written.set(node, place);
  }

  move(step: Move): void {
    this.#makeFoldersAbove(step.to);
    const node = this.#nodeAt(step.from.path);
    this.#setNode(step.from.path, { origin: undefined });
    this.#setNode(step.to.path, node);
    this.#ordered.push(step);
  }

  isEmptyFolder(place: NamedPath): boolean {
    return this.#childrenOf(this.#nodeAt(place.path)).length === 0;
  }

  /** Visits all below a folder, each folder before what it holds. `origin` is the entry's path on the disk. */
  async visitBelow(
    top: NamedPath,
    visit: (path: string, isLink: boolean, origin?: string) => void,
  ): Promise<void> {
    const pending = [{ path: top.path, node: this.#nodeAt(top.path) }];
    let visited = 0;
    for (let folder = pending.pop(); folder; folder = pending.pop()) {
      for (const { name, node, type } of this.#childrenOf(folder.node)) {
        if (++visited > MAX_ENTRIES) {
          const what = `${top.name} holds over ${count(MAX_ENTRIES, "entry")}`;
          throw new FerruleError("too_large", what, "Take its folders one at a time");
        }
        const path = folder.path + sep + name;
        visit(path, type === "link", node.origin);
        if (type === "folder") pending.push({ path, node });
      }
      await yieldToEventLoop(this.#signal);
    }
  }

  #makeFoldersAbove(place: NamedPath): void {
    const parent = this.whitelist.parentOf(place);
    const node = this.#nodeAt(parent.path);
    if (!node.state && node.origin && existsSync(node.origin + sep)) return;
    this.whitelist.unprotected.demand(parent, "write");
    const type = this.entry(parent)?.type;
    if (!type) this.put(parent, { type: "folder" });
    else if (type !== "folder")
      throw new FerruleError(
        "not_found",
        `${place.name} is below something that is not a folder`,
        "Check the path",
      );
  }

  #stateOf(node: TreeNode) {
    if (!node.state) {
      const { unprotected } = this.whitelist;
      const { origin } = node;
      const onDisk =
        origin && !this.#isFreed(origin) ? entryAt(unprotected, unprotected.placeOf(origin)) : undefined;
      node.state = { onDisk, planned: onDisk };
    }
    return node.state;
  }

  /** On a disk that ignores letter case, `readme.md` finds `README.md`, even once that is planned to be gone. */
  #isFreed(path: string): boolean {
    const stored = storedPath(path);
    if (stored === path) return false;
    const { origin, state } = this.#nodeAt(stored);
    return !origin || (!!state && !state.planned);
  }

  #childrenOf(folder: TreeNode) {
    const { unprotected } = this.whitelist;
    const origin = diskFolderOf(folder);
    const listed = origin ? unprotected.entries(unprotected.placeOf(origin)) : [];
    const types = new Map(listed.map((entry) => [entry.name, typeOf(entry)]));
    return [...new Set([...types.keys(), ...(folder.children?.keys() ?? [])])].flatMap((name) => {
      const node = childOf(folder, name);
      const isAsListed = !node.state && origin && node.origin === origin + sep + name;
      const type = isAsListed ? types.get(name) : this.#stateOf(node).planned?.type;
      return type ? [{ name, node, type }] : [];
    });
  }

  #nodeAt(path: string): TreeNode {
    const { root } = parse(path);
    const drive = this.#drives.get(root) ?? { origin: root };
    this.#drives.set(root, drive);
    return path.slice(root.length).split(sep).filter(Boolean).reduce(childOf, drive);
  }

  #setNode(path: string, node: TreeNode): void {
    const { dir, base } = parse(path);
    const parent = this.#nodeAt(dir);
    parent.children = (parent.children ?? new Map()).set(base, node);
  }
}

function childOf(folder: TreeNode, name: string): TreeNode {
  let child = folder.children?.get(name);
  if (!child) {
    const origin = diskFolderOf(folder);
    child = { origin: origin && join(origin, name) };
    folder.children = (folder.children ?? new Map()).set(name, child);
  }
  return child;
}

/** The folder on the disk whose entries a node has, if any. */
function diskFolderOf({ origin, state }: TreeNode): string | undefined {
  return !state || state.onDisk?.type === "folder" ? origin : undefined;
}

function typeOf(entry: Dirent): Entry["type"] {
  return entry.isDirectory() ? "folder" : entry.isSymbolicLink() ? "link" : "file";
}

function likeOf(entry: Entry | undefined) {
  return entry?.type === "file" ? entry.like : undefined;
}

function withoutStats(entry: Entry | undefined): Entry | undefined {
  return entry && { ...entry, stats: undefined };
}
