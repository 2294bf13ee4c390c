// A row is a folder, then its entries between spaces: `src/: api/(12) index.ts "read me.md" latest@`.
import { exactName } from "@ferrule/core";
import type { Place } from "@ferrule/core/files";

export const NAMES_PER_ROW = 40;

/** A name in a row, as a JSON string wherever it could be taken for anything else. */
export function word(name: string): string {
  const exact = exactName(name);
  return exact === name && /\s|^[+(]|[@:)]$/.test(name) ? JSON.stringify(name) : exact;
}

export function folderLabel({ name }: Place): string {
  return name.startsWith('"') ? `${name}/` : `${word(name.replace(/\/$/, ""))}/`;
}

export function row(folder: Place, words: readonly string[]): string {
  return `${folderLabel(folder)}: ${words.join(" ")}`;
}

export function inRows<T>(items: readonly T[]): T[][] {
  const length = Math.ceil(items.length / NAMES_PER_ROW);
  return Array.from({ length }, (_, index) =>
    items.slice(index * NAMES_PER_ROW, (index + 1) * NAMES_PER_ROW),
  );
}

export const IGNORED_HINT = "set all to include ignored files";

export function withHints(text: string, hints: readonly (string | false)[]): string {
  const due = hints.filter(Boolean);
  return due.length > 0 ? `${text} (${due.join("; ")})` : text;
}
