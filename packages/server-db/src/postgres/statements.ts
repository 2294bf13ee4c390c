import { FerruleError, z } from "@ferrule/core";
import { unknownName } from "@ferrule/core/text";

const written = (form: RegExp) =>
  z.union([z.number(), z.string()]).transform(String).pipe(z.string().regex(form));
// Large integers and exact decimals can be given as text.
const TYPES = {
  text: z.string(),
  integer: z.union([z.number().int(), z.string().regex(/^-?\d+$/)]),
  decimal: written(/^-?\d+(?:\.\d+)?$/),
  boolean: z.boolean(),
  date: z.iso.date(),
  timestamp: z.iso.datetime({ offset: true }),
};

const Type = z.enum(Object.keys(TYPES) as (keyof typeof TYPES)[]);
const Params = z.record(z.string().regex(/^[a-z]\w*$/i), Type).default({});
const Statement = z.strictObject({ description: z.string(), sql: z.string().min(1), params: Params });

/** What the operator writes in `ferrule.json`. `$1`, `$2` and so on stand for the parameters, in their order. */
export const Statements = z.record(z.string().regex(/^\w+$/), Statement);
export type Statements = z.output<typeof Statements>;

export function signature(name: string, { params }: Statements[string]): string {
  const shown = Object.entries(params).map((param) => param.join(" "));
  return `${name}(${shown.join(", ")})`;
}

/** Finds a statement, and checks the values for its parameters. */
export function bind(statements: Statements, name: string, given: Record<string, unknown> = {}) {
  const statement = Object.hasOwn(statements, name) ? statements[name] : undefined;
  if (!statement) throw unknownName("statement", name, Object.keys(statements));
  const shape = Object.entries(statement.params).map(([key, type]) => [key, TYPES[type]] as const);
  const { data, error } = z.strictObject(Object.fromEntries(shape)).safeParse(given);
  if (data) return { ...statement, values: Object.fromEntries(shape.map(([key]) => [key, data[key]])) };
  const wrong = error.issues.flatMap((issue) => ("keys" in issue ? issue.keys : issue.path));
  const fix = `Give ${signature(name, statement)}`;
  throw new FerruleError("invalid", `Wrong, missing or unknown: ${wrong.join(", ")}`, fix);
}
