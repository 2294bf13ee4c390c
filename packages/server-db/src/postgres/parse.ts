// Checks a query with PostgreSQL's own parser, and collects the names that only the database can judge.
import { FerruleError, loadNative } from "@ferrule/core";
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
type Alias = { aliasname: string; colnames?: Names };
interface Node {
  withClause?: { recursive?: boolean; ctes: { CommonTableExpr: { ctename: string } }[] };
  schemaname?: string;
  relname?: string;
  fields?: Names;
  alias?: Alias;
  join_using_alias?: Alias;
}

export type Uses = Record<"tables" | "functions" | "operators" | "types", string[]> & {
  /** Each `row.name`, once for each table that `row` may stand for. No table means any other kind of row. */
  fields: { name: string; table?: string | undefined }[];
};

export function notAllowed(what: string): FerruleError {
  const fix = "Write one SELECT over the tables of db_schema, with common functions";
  return new FerruleError("denied", `${what} is not allowed`, fix);
}

const words = (names: unknown) => (names as Names).flatMap((name) => name.String?.sval ?? []);

function builtIn(names: unknown): string {
  const name = words(names).join(".");
  if (!/^(?:pg_catalog\.)?[^.]+$/.test(name)) throw notAllowed(name);
  return name.replace("pg_catalog.", "");
}

export function loadParser() {
  return loadNative("libpg-query", async () => {
    const library = await import("libpg-query");
    await library.loadModule();
    return library;
  });
}

export async function parseSelect(sql: string): Promise<Uses> {
  // The parser would stop there, and see less than the server does.
  if (sql.includes("\0")) throw notAllowed("A NUL character");
  const { parse } = await loadParser();
  const { stmts = [] } = await parse(sql).catch((error: Error) => {
    throw new FerruleError("invalid", error.message, "Write PostgreSQL, or double-quote a file's path");
  });
  if (stmts.length !== 1) throw notAllowed("Anything but one statement");
  const uses: Uses = { tables: [], functions: [], operators: [], fields: [], types: [] };
  const qualified: string[][] = [];
  /** What a query calls each of its FROM items, and the table that it is. A function may go by any name. */
  const rows: [alias: string | undefined, table?: string | undefined][] = [];

  /** `ctes` are the names of WITH queries that can be seen from here. Any other name is a real table. */
  function visit(value: unknown, outer: readonly string[]): void {
    if (!value || typeof value !== "object") return;
    const { withClause, ...node } = value as Node;
    const own = withClause?.ctes.map((cte) => cte.CommonTableExpr.ctename) ?? [];
    for (const [index, cte] of withClause?.ctes.entries() ?? [])
      visit(cte, [...outer, ...(withClause?.recursive ? own : own.slice(0, index))]);
    const ctes = [...outer, ...own];
    const { schemaname, relname, fields = [], alias } = node;
    const isTable = relname && (schemaname || !ctes.includes(relname));
    const table = isTable ? (schemaname ? `${quoted(schemaname)}.` : "") + quoted(relname) : undefined;
    if (table) uses.tables.push(table);
    if (alias || relname) rows.push([alias?.aliasname ?? relname, alias?.colnames ? undefined : table]);
    if (node.join_using_alias) rows.push([node.join_using_alias.aliasname]);
    if (fields.length > 1 && fields.at(-1)?.String) qualified.push(words(fields).slice(-2));
    for (const [key, inner] of Object.entries(node)) {
      if (key === "intoClause" || (/^[A-Z]/.test(key) && !NODES.has(key)))
        throw notAllowed(key.replace(/Stmt$|Clause$/, "").toUpperCase());
      // PostgreSQL would answer with the role's name.
      if (key === "op" && inner === "SVFOP_USER") throw notAllowed("The name user without double quotes");
      if (key === "funcname" && !FUNCTIONS.has(builtIn(inner)))
        throw notAllowed(`The function ${builtIn(inner)}`);
      if (key === "funcname") uses.functions.push(builtIn(inner));
      else if (key === "indirection") uses.fields.push(...words(inner).map((name) => ({ name })));
      else if (key === "RangeFunction" && !(inner as Node).alias) rows.push([undefined]);
      else if (/^(?:CaseExpr|SubLink|JoinExpr)$/.test(key)) uses.operators.push("=");
      else if (key === "kind" && /BETWEEN/.test(String(inner))) uses.operators.push("<", "<=", ">", ">=");
      else if (key === "names") uses.types.push(words(inner).at(-1) as string);
      else if (/^(?:name|useOp|operName)$/.test(key) && Array.isArray(inner))
        uses.operators.push(builtIn(inner));
      visit(inner, ctes);
    }
  }
  visit(stmts[0]?.stmt, []);
  for (const [row, name = ""] of qualified)
    for (const [alias = row, table] of rows) if (alias === row) uses.fields.push({ name, table });
  return uses;
}
