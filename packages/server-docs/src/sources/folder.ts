import { closeSync, existsSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { count, exactName, FerruleError, type Host, isFerruleError } from "@ferrule/core";
import { reportSkipped, Whitelist } from "@ferrule/core/files";
import { realPath, relativeInside, yieldToEventLoop } from "@ferrule/core/internal/files";
import { formatOf, isUnsupportedDocument } from "../formats/names.ts";
import { type FileInfo, infoOf, type LeftOutLine, type Provider } from "../index/provider.ts";
import { firstFew } from "./selection.ts";
import { TreeWatcher } from "./watcher.ts";

const MAX_DOCUMENTS = 200_000;
// Catches what raises no event in the tree, such as an edit to a `.gitignore` above it.
const RELIST_MS = 60_000;
const CONVERT_ADVICE = "Save such a file as Markdown, text or PDF";

const affectsListing = (name: string) =>
  !!formatOf(name) || isUnsupportedDocument(name) || /^\.(?:git|rg)?ignore$/.test(name);

/** The documents in a folder, or one document that is named alone. */
export class Folder implements Provider {
  readonly root: string;
  readonly privatePaths: readonly string[];
  readonly key: string;
  readonly label: string;
  omissions: LeftOutLine[] = [];
  hasIgnoreFile = false;
  readonly #path: string;
  /** The name of the one document, if the source is a file. */
  readonly #single: string | undefined;
  readonly #isNotesFolder: boolean;
  /** The notes folder as a path from the root, if it lies inside. */
  readonly #notes: string | undefined;
  readonly #whitelist: Whitelist;
  readonly #watcher: TreeWatcher;
  #last: { documents: Map<string, FileInfo>; walkedAt: number; rules: string } | undefined;

  constructor(path: string, host: Host, notes: string | undefined) {
    const real = realPath(path);
    this.#path = path;
    this.#single = infoOf(real) && basename(real);
    this.root = this.#single ? dirname(real) : real;
    this.privatePaths = host.privatePaths;
    this.label = real;
    this.#isNotesFolder = path === notes;
    this.#notes = notes && !this.#single ? relativeInside(this.root, realPath(notes)) : undefined;
    // Notes count even where they are ignored, so a server without them would take them out of a shared index.
    this.key = this.#notes === undefined ? real : `${real}\0${this.#notes}`;
    // Pinned, so that a link that takes the root's place opens nothing new.
    this.#whitelist = new Whitelist({ dirs: [this.root], host, pinned: new Map([[this.root, this.root]]) });
    this.#watcher = new TreeWatcher(this.root, affectsListing, !this.#single);
  }

  mayHaveChanged(): boolean {
    return (
      !this.#last ||
      !this.#watcher.reliable ||
      Date.now() - this.#last.walkedAt > RELIST_MS ||
      this.#watcher.rootReplaced() ||
      this.#whitelist.rulesVersion() !== this.#last.rules
    );
  }

  close(): void {
    this.#watcher.close();
  }

  async list(changed: () => void): Promise<Map<string, FileInfo>> {
    const before = this.mayHaveChanged() ? undefined : this.#last;
    const touched = this.#watcher.takeTouched();
    this.#last = undefined;
    if (!existsSync(this.root)) {
      // The notes folder is made at the first write.
      if (this.#isNotesFolder) return new Map();
      throw new FerruleError("not_found", `${this.#path} does not exist`, "Check the server's sources");
    }
    // Says why, where the whole source is protected, denied or unreadable.
    closeSync(this.#whitelist.open({ ...this.#whitelist.locate(this.label), name: this.label }).fd);
    const updated = before && touched && this.#update(before.documents, touched);
    this.#last = updated
      ? { ...before, documents: updated }
      : { walkedAt: Date.now(), rules: this.#whitelist.rulesVersion(), documents: await this.#walk(changed) };
    return this.#last.documents;
  }

  explainUnlisted(path: string): void {
    if (this.#single) return;
    try {
      closeSync(this.#whitelist.open(this.#whitelist.locate(`./${path}`)).fd);
    } catch (error) {
      if (isFerruleError(error, "denied")) throw error;
      return;
    }
    if (isUnsupportedDocument(path))
      throw new FerruleError(
        "invalid",
        `${exactName(path)} is in a format that is not indexed`,
        CONVERT_ADVICE,
      );
  }

  /** Looks at the touched files again. Gives nothing if only a walk can tell whether one is ignored. */
  #update(before: Map<string, FileInfo>, touched: Set<string>): Map<string, FileInfo> | undefined {
    const documents = new Map(before);
    let added = false;
    for (const name of touched) {
      const isNote = this.#notes && name.startsWith(`${this.#notes}/`) && formatOf(name);
      const path = join(this.root, name);
      if ((!before.has(name) && !isNote) || !this.#whitelist.permits(path)) return undefined;
      const info = infoOf(path);
      if (info) documents.set(name, info);
      else documents.delete(name);
      added ||= !before.has(name);
    }
    return added ? new Map([...documents].sort(([a], [b]) => (a < b ? -1 : 1))) : documents;
  }

  async #walk(changed: () => void): Promise<Map<string, FileInfo>> {
    const startedAt = Date.now();
    const omissions: LeftOutLine[] = [];
    const seen = new Set<string>();
    const files = this.#single ? [this.#single] : await this.#filesIn(seen, omissions);
    const names = files.filter(formatOf);
    if (names.length > MAX_DOCUMENTS) {
      const what = `${this.#path} holds over ${count(MAX_DOCUMENTS, "document")}`;
      throw new FerruleError("too_large", what, "Name the folders in it that matter");
    }
    const links = this.#watcher
      .cover([...seen], startedAt, changed)
      .filter((link) => this.#leadsToOtherDocuments(link));
    const report = (paths: string[], noun: string, why: string, how: string) => {
      if (paths.length > 0)
        omissions.push([`${count(paths.length, noun)} (${firstFew(paths.map(exactName), 3)})`, why, how]);
    };
    report(
      files.filter((file) => !formatOf(file)),
      "file",
      "in a format that is not indexed",
      CONVERT_ADVICE,
    );
    report(links, "link", "leading out of the source", "Name its target as a source");
    const documents = new Map<string, FileInfo>();
    for (const [index, name] of names.entries()) {
      const info = infoOf(join(this.root, name));
      if (info) documents.set(name, info);
      if (index % 2000 === 1999) await yieldToEventLoop();
    }
    this.omissions = omissions;
    this.hasIgnoreFile = [...seen].some((path) => posix.basename(path) === ".gitignore");
    return documents;
  }

  /** Lists what looks like a document and is not ignored, and the notes even if they are. `seen` gets every path. */
  async #filesIn(seen: Set<string>, omissions: LeftOutLine[]): Promise<string[]> {
    const walk = async (folder: string, all: boolean) => {
      const fromRoot = (path: string) => (folder ? posix.join(folder, path) : path);
      const select = (paths: string[]) => {
        const fresh = paths.filter((path) => !seen.has(fromRoot(path)));
        for (const path of fresh) seen.add(fromRoot(path));
        return fresh.filter((path) => formatOf(path) || isUnsupportedDocument(path));
      };
      const walked = await this.#whitelist.walk(this.#whitelist.placeOf(join(this.root, folder)), {
        all,
        select,
      });
      reportSkipped(walked, (...omission) => omissions.push(omission));
      return walked.files.map(fromRoot);
    };
    const files = await walk("", false);
    const notes = this.#notes === undefined ? undefined : join(this.root, this.#notes);
    if (!notes || !existsSync(notes) || !this.#whitelist.permits(notes)) return files;
    return [...files, ...(await walk(this.#notes as string, !!this.#notes || seen.size === 0))].sort();
  }

  #leadsToOtherDocuments(link: string): boolean {
    const path = join(this.root, link);
    if (!existsSync(path) || !this.#whitelist.permits(path)) return false;
    const target = realPath(path);
    return relativeInside(this.root, target) === undefined && (!!formatOf(link) || !infoOf(target));
  }
}
