// Checks a query with PostgreSQL's own parser, and collects the names that only the database can judge.
import { FerruleError } from "@ferrule/core";
import { quoted } from "../table.ts";
import { FUNCTIONS } from "./functions.ts";

/** The kinds of node that a plain SELECT is made of. One that a later parser adds is refused. */
const NODES = new Set(
  `SelectStmt ResTarget ColumnRef A_Const A_Expr A_Star A_ArrayExpr A_Indices A_Indirection String Integer Float Boolean
  List BoolExpr BooleanTest NullTest CaseExpr CaseWhen CoalesceExpr MinMaxExpr RowExpr SubLink FuncCall NamedArgExpr
  TypeCast CollateClause SQLValueFunction SortBy WindowDef GroupingSet GroupingFunc RangeVar RangeSubselect RangeFunction
  JoinExpr CommonTableExpr`.split(/\s+/),
);

type Names = { String?: { sval: string } }[];
interface Node {
  withClause?: { recursive?: boolean; ctes: { CommonTableExpr: { ctename: string } }[] };
  schemaname?: string;
  relname?: string;
  fields?: Names;
}

export type Uses = Record<"tables" | "functions" | "operators" | "fields" | "types", string[]>;

export function notAllowed(what: string): FerruleError {
  const fix = "Write one SELECT over the tables of db_schema, with common functions";
  return new FerruleError("denied", `${what} is not allowed`, fix);
}

export async function parseSelect(sql: string): Promise<Uses> {
  // The parser would stop there, and see less than the server does.
  if (sql.includes("\0")) throw notAllowed("A NUL character");
  const { parse } = await import("libpg-query");
  const { stmts = [] } = await parse(sql).catch((error: Error) => {
    throw new FerruleError(
      "invalid",
      error.message,
      "Write PostgreSQL, or put a file's path in double quotes",
    );
  });
  if (stmts.length !== 1) throw notAllowed("Anything but one statement");
  const uses: Uses = { tables: [], functions: [], operators: [], fields: [], types: [] };
  const words = (names: unknown) => (names as Names).flatMap((name) => name.String?.sval ?? []);
  const builtIn = (names: unknown) => {
    const name = words(names)
      .join(".")
      .replace(/^pg_catalog\./, "");
    if (name.includes(".")) throw notAllowed(name);
    return name;
  };

  /** `ctes` are the names of WITH queries that can be seen from here. Any other name is a real table. */
  function visit(value: unknown, outer: readonly string[]): void {
    if (!value || typeof value !== "object") return;
    const { withClause, ...node } = value as Node;
    const own = withClause?.ctes.map((cte) => cte.CommonTableExpr.ctename) ?? [];
    for (const [index, cte] of withClause?.ctes.entries() ?? [])
      visit(cte, [...outer, ...(withClause?.recursive ? own : own.slice(0, index))]);
    const ctes = [...outer, ...own];
    const { schemaname, relname, fields = [] } = node;
    if (relname && (schemaname || !ctes.includes(relname)))
      uses.tables.push((schemaname ? `${quoted(schemaname)}.` : "") + quoted(relname));
    // `row.name` also calls a function `name(row)`.
    uses.fields.push(...words(fields.slice(1)));
    for (const [key, inner] of Object.entries(node)) {
      if (key === "intoClause" || (/^[A-Z]/.test(key) && !NODES.has(key)))
        throw notAllowed(key.replace(/Stmt$|Clause$/, "").toUpperCase());
      if (key === "funcname" && !FUNCTIONS.has(builtIn(inner)))
        throw notAllowed(`The function ${builtIn(inner)}`);
      if (key === "funcname") uses.functions.push(builtIn(inner));
      else if (key === "indirection") uses.fields.push(...words(inner));
      else if (key === "names") uses.types.push(words(inner).at(-1) as string);
      else if (/^(?:name|useOp|operName)$/.test(key) && Array.isArray(inner))
        uses.operators.push(builtIn(inner));
      visit(inner, ctes);
    }
  }
  visit(stmts[0]?.stmt, []);
  return uses;
}
