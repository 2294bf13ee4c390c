import { FerruleError } from "@ferrule/core";
import type { Source } from "../sqlite/tables.ts";

const FILE = /^(.+?\.(?:(csv|tsv)|(xls[xm])|db3?|sqlite3?))(?:#(.+))?$/is;
const TOKEN = /--.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']+|'')*'?|"(?:[^"]+|"")*"?|`[^`]*`|\w+|\S/g;

/** Splits `book.xlsx#Sheet`. Nothing for a name that is not a data file's. */
export function parseReference(name: string): Pick<Source, "name" | "path" | "part" | "kind"> | undefined {
  const [, path, text, workbook, part] = FILE.exec(name) ?? [];
  return path ? { name, path, part, kind: text ? "text" : workbook ? "workbook" : "database" } : undefined;
}

/** The names in a query that may be files. SQLite's authorizer, not this, decides what the query can read. */
export function filesIn(sql: string): string[] {
  const tokens = (sql.match(TOKEN) ?? []).filter((token) => !/^(?:--|\/\*)/.test(token));
  const names = tokens.flatMap((token, index) => {
    const [mark = ""] = token;
    const isName = mark === "'" ? /^(?:from|join)$/i.test(tokens[index - 1] ?? "") : /["`]/.test(mark);
    const name = token.slice(1, -1).replaceAll(mark + mark, mark);
    return isName && parseReference(name) ? [name] : [];
  });
  // SQLite would run the first statement and say nothing of the others.
  if (
    names.length > 0 &&
    tokens
      .slice(
        0,
        tokens.findLastIndex((token) => token !== ";"),
      )
      .includes(";")
  )
    throw new FerruleError("invalid", "There is more than one statement", "Send one SELECT in a call");
  return [...new Set(names)];
}
