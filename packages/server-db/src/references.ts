const FILE = /^(.+?\.(?:(csv|tsv)|(xls[xm])|db3?|sqlite3?))(?:#(.+))?$/is;
const TOKEN =
  /--.*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']+|'')*'?|"(?:[^"]+|"")*"?|`[^`]*`|\[[^[\]'"]*\]|[\w.]+|\S/g;

export type Reference = NonNullable<ReturnType<typeof parseReference>>;

/** Splits a name such as `book.xlsx#Sheet`. Nothing for one that is not a data file's. */
export function parseReference(name: string) {
  const [, path, text, workbook, part] = FILE.exec(name) ?? [];
  const kind = text ? "text" : workbook ? "workbook" : "database";
  return path ? ({ name, path, part, kind } as const) : undefined;
}

export const tokensOf = (sql: string) =>
  (sql.match(TOKEN) ?? []).filter((token) => !/^(?:--|\/\*)/.test(token));

/** The names in a query that may be files. SQLite's authorizer, not this, decides what the query can read. */
export function filesIn(sql: string): string[] {
  const names = tokensOf(sql).flatMap((token, index, tokens) => {
    const [mark = ""] = token;
    const isName = mark === "'" ? /^(?:from|join)$/i.test(tokens[index - 1] ?? "") : /["`[]/.test(mark);
    const name = token.slice(1, -1).replaceAll(mark + mark, mark);
    return isName && parseReference(name) ? [name] : [];
  });
  return [...new Set(names)];
}
