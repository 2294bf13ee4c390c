import type { Dirent } from "node:fs";
import { extname } from "node:path";
import { count } from "@ferrule/core";
import { estimateTokens } from "@ferrule/core/text";
import { row, word } from "./rows.ts";
import type { Folder } from "./tree.ts";

const OVERVIEW_TOKENS = 1000;
/** Folders and files named for the folder that was asked for, and for each one below it. */
const NAMED = { top: 100, below: 20 };
/** Counted but not opened, where no ignore file says so. */
const GENERATED = new Set(["__pycache__", "node_modules", ".venv"]);

export function entryWord(entry: Dirent): string {
  return word(entry.name) + (entry.isDirectory() ? "/" : entry.isSymbolicLink() ? "@" : "");
}

export function folderWord({ name, closed, total }: Folder): string {
  return `${word(name)}/(${closed ?? total})`;
}

export function leftOutWords({ ignored, hidden }: Folder): string[] {
  return [
    ...(ignored > 0 ? [`(+${ignored} ignored)`] : []),
    ...(hidden > 0 ? [`(+${hidden} protected)`] : []),
  ];
}

export function isWorthARow({ folders, files, ignored, hidden }: Folder): boolean {
  return folders.length + files.length + ignored + hidden > 0;
}

/** The shape of a tree in few tokens: level by level, larger folders first, for as long as there is room. */
export function overview(top: Folder, budget: number): { rows: string[]; isWhole: boolean } {
  const shown = new Map([[top, summary(top, NAMED.top)]]);
  let room = Math.min(OVERVIEW_TOKENS, budget * 0.8) - estimateTokens(shown.get(top) as string);
  let isWhole = !isCut(top, NAMED.top);
  for (let level = top.folders.slice(0, NAMED.top); level.length > 0; ) {
    const next: Folder[] = [];
    for (const folder of level.filter(isWorthARow).sort((a, b) => b.total - a.total)) {
      const text = summary(folder, NAMED.below);
      const cost = GENERATED.has(folder.name) ? Number.POSITIVE_INFINITY : estimateTokens(text) + 1;
      if (cost > room || isCut(folder, NAMED.below)) isWhole = false;
      if (cost > room) continue;
      room -= cost;
      shown.set(folder, text);
      next.push(...folder.folders.slice(0, NAMED.below));
    }
    level = next;
  }
  const inOrder = (folder: Folder): string[] => {
    const text = shown.get(folder);
    return text ? [text, ...folder.folders.flatMap(inOrder)] : [];
  };
  return { rows: inOrder(top), isWhole };
}

function isCut({ folders, files }: Folder, most: number): boolean {
  return folders.length > most || files.length > most;
}

function summary(folder: Folder, most: number): string {
  const { place, folders, files } = folder;
  const unnamed = folders.slice(most);
  const inThem = unnamed.reduce((sum, { total }) => sum + total, 0);
  // Of a crowd of files, a few names and their kinds say more than the first hundred.
  const named = files.length > most ? Math.ceil(most / 5) : most;
  return row(place, [
    ...folders.slice(0, most).map(folderWord),
    ...(unnamed.length > 0 ? [`(+${count(unnamed.length, "folder")} with ${count(inThem, "file")})`] : []),
    ...files.slice(0, named).map(entryWord),
    ...(files.length > named ? [`(+${kinds(files.slice(named))})`] : []),
    ...leftOutWords(folder),
  ]);
}

/** `120 files: 100 .ts, 15 .md` */
function kinds(files: readonly Dirent[]): string {
  const counts = new Map<string, number>();
  for (const { name } of files) counts.set(extname(name), (counts.get(extname(name)) ?? 0) + 1);
  const common = [...counts]
    .filter(([kind]) => /^\.\w{1,10}$/.test(kind))
    .sort(([, a], [, b]) => b - a)
    .slice(0, 3);
  const list = common.map(([kind, amount]) => `${amount} ${kind}`).join(", ");
  return count(files.length, "file") + (list && `: ${list}`);
}
