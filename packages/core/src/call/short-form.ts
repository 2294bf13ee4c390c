// Claude Code shows four lines of a question and cuts each, but it scrolls through a form's fields. So the text is
// wrapped, and what does not fit the question goes below it, a line to each field.
import type { JsonSchema } from "../define/schema.ts";
import { count } from "../text/format.ts";

const LINES = 4;
/** What a field's description has on a terminal of 80 columns. */
const COLUMNS = 64;
/** Every character that takes two columns is above this one. */
const LAST_NARROW = "\u10ff";

/** Gives a yes-or-no question in which all of `text` can be read. The fields' values mean nothing. */
export function shortForm(text: string): { message: string; schema: JsonSchema } {
  const lines = text
    .replaceAll("\t", "  ")
    .split(/\r?\n/)
    .flatMap(wrap)
    .filter((line) => line.trim());
  const below = lines.length > LINES ? lines.splice(LINES - 1) : [];
  if (below.length > 0)
    lines.push(`[${count(below.length, "more line")} below. Read with ↓, or go to the answer with ↑]`);
  const fields = below.map((description, index) => [
    `line${index + LINES}`,
    { type: "boolean", title: String(index + LINES), description },
  ]);
  return { message: lines.join("\n"), schema: { type: "object", properties: Object.fromEntries(fields) } };
}

/** Breaks a line after a space, or else inside a long word. */
function wrap(line: string): string[] {
  const rows: string[] = [];
  let [start, end, afterSpace, columns, sinceSpace] = [0, 0, 0, 0, 0];
  for (const character of line) {
    const width = character > LAST_NARROW ? 2 : 1;
    while (columns + width > COLUMNS) {
      const hasSpace = afterSpace > start;
      rows.push(line.slice(start, hasSpace ? afterSpace : end));
      [start, columns] = hasSpace ? [afterSpace, sinceSpace] : [end, 0];
      sinceSpace = columns;
    }
    end += character.length;
    columns += width;
    sinceSpace += width;
    if (character === " ") [afterSpace, sinceSpace] = [end, 0];
  }
  return [...rows, line.slice(start)];
}
