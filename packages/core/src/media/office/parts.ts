import type { Converted, Omission, Part } from "../converted.ts";

export type PartText = Omit<Part, "start"> & { text: string };

/** Joins sheets or slides into one text, and notes where each starts. */
export function joinParts(texts: readonly PartText[], omissions: Omission[]): Converted {
  let markdown = "";
  const parts = texts.map(({ text, ...part }) => {
    const start = markdown.length;
    if (text) markdown += `${text}\n\n`;
    return { ...part, start };
  });
  return { markdown, parts, omissions };
}
