// A row is a folder, then its entries between spaces: `src/: api/(12) index.ts "read me.md" latest@`.
import { type Call, exactName } from "@ferrule/core";
import type { NamedPath } from "@ferrule/core/files";

export const NAMES_PER_ROW = 40;

/** A name in a row, as a JSON string wherever it could be taken for anything else. */
export function word(name: string): string {
  const exact = exactName(name);
  return exact === name && /\s|^[+(]|[@:)]$/.test(name) ? JSON.stringify(name) : exact;
}

export function folderLabel({ name }: NamedPath): string {
  return name.startsWith('"') ? `${name}/` : `${word(name.replace(/\/$/, ""))}/`;
}

export function row(folder: NamedPath, words: readonly string[]): string {
  return `${folderLabel(folder)}: ${words.join(" ")}`;
}

export function inRows<T>(items: readonly T[]): T[][] {
  const length = Math.ceil(items.length / NAMES_PER_ROW);
  return Array.from({ length }, (_, index) =>
    items.slice(index * NAMES_PER_ROW, (index + 1) * NAMES_PER_ROW),
  );
}

/** For a reply that found nothing. */
export function reportIgnored({ leftOut }: Call): void {
  leftOut("any ignored files", "as .gitignore says", "Set all to include them");
}

export function withHints(text: string, hints: readonly (string | false)[]): string {
  const due = hints.filter(Boolean);
  return due.length > 0 ? `${text} (${due.join("; ")})` : text;
}
