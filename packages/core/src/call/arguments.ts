import type * as z from "zod";
import { FerruleError } from "../errors/error.ts";
import { clip } from "../text/format.ts";

type Given = Readonly<Record<string, unknown>>;

/** Gemini CLI adds this to every tool's schema for its own use, and passes it on. */
const CLIENT_ARGUMENT = "wait_for_previous";

/**
 * Forgives slips that leave one reading: null for "not given", one item in place of a list, a whole number in
 * place of text, and a list, object, number or boolean sent as JSON text.
 */
export function tidyArguments(schema: z.ZodObject, given: Given = {}): Given {
  const entries = Object.entries(given).flatMap(([name, value]) => {
    if (value === null || value === undefined) return [];
    if (!Object.hasOwn(schema.shape, name)) return name === CLIENT_ARGUMENT ? [] : [[name, value]];
    return [[name, tidy(schema.shape[name], value)]];
  });
  return Object.fromEntries(entries);
}

function tidy(field: z.ZodType, given: unknown): unknown {
  const schema = unwrap(field);
  const { type } = schema.def;
  if (type === "string") return Number.isSafeInteger(given) ? String(given) : given;
  if (type === "array") return tidyList((schema as z.ZodArray<z.ZodType>).element, given);
  const value = typeof given === "string" ? parseJson(given) : given;
  if (typeof value !== (type === "record" ? "object" : type) || value === null || Array.isArray(value))
    return given;
  if (type !== "object") return value;
  // Within an object, null may be a value that the schema takes.
  return schema.safeParse(value).success ? value : tidyArguments(schema as z.ZodObject, value as Given);
}

function tidyList(element: z.ZodType, given: unknown): unknown[] {
  const parsed = typeof given === "string" && given.trimStart().startsWith("[") ? parseJson(given) : given;
  // `[1]` may be a file's name, and `["a"]` hardly is.
  const isName =
    parsed !== given && unwrap(element).def.type === "string" && !/^\s*\[\s*["\]]/.test(String(given));
  return (Array.isArray(parsed) && !isName ? parsed : [given]).map((item) => tidy(element, item));
}

/** Gives the text back if it is not JSON, for a schema to refuse. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function parseArguments(schema: z.ZodObject, given: Given): Record<string, unknown> {
  const result = schema.safeParse(given, { reportInput: true });
  if (result.success) {
    // JSON can carry half a character, which a file, a URL or a service would turn into something else.
    if (!textsIn(result.data).some((text) => /\p{Surrogate}/u.test(text))) return result.data;
    throw new FerruleError(
      "invalid",
      "An argument holds half of a surrogate pair",
      "Send the whole character",
    );
  }
  const { issues } = result.error;
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  const problems = [...new Set([unknown ?? [], issues].flat())].slice(0, 3).map(describe);
  throw new FerruleError("invalid", problems.join("; "), `Valid arguments: ${signature(schema)}`);
}

function describe(issue: z.core.$ZodIssue): string {
  const path = issue.path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  const where = path.slice(1);
  if (issue.code === "unrecognized_keys") {
    return `Unknown argument ${clip(issue.keys.join(", "), 100)}${where && ` in ${where}`}`;
  }
  if (issue.input === undefined && issue.code !== "custom") return `${where} is missing`;
  return `${where}: ${issue.message.replace(/^Invalid input: /, "")}`;
}

function unwrap(schema: z.ZodType): z.ZodType {
  const { innerType, in: input } = schema.def as { innerType?: z.ZodType; in?: z.ZodType };
  const inner = innerType ?? input;
  return inner ? unwrap(inner) : schema;
}

export function isOptional(schema: z.core.$ZodType): boolean {
  return schema._zod.optin !== undefined;
}

/** `edits: [{path, old, new, all?}], dry_run?` */
function signature({ shape }: z.ZodObject): string {
  const fields = Object.entries<z.ZodType>(shape).map(([name, field]) => {
    const inner = unwrap(field);
    const isList = "element" in inner;
    const item = isList ? unwrap(inner.element as z.ZodType) : inner;
    const object = "shape" in item ? `{${signature(item as z.ZodObject)}}` : "";
    return `${name}${isOptional(field) ? "?" : ""}${isList ? `: [${object || "…"}]` : object && `: ${object}`}`;
  });
  return fields.join(", ") || "none";
}

/** JSON that is the same whatever order the keys came in. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

/** Every string in parsed arguments, at any depth. */
export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}
