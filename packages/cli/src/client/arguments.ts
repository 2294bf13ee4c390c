import { clip, FerruleError } from "@ferrule/core";
import { isObject, type JsonObject } from "../json.ts";

/** As much of JSON Schema as the command line needs. */
export interface Field {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  oneOf?: Field[];
  anyOf?: Field[];
  items?: Field;
  properties?: Record<string, Field>;
  required?: string[];
}

/** Arguments from `name=value` words and JSON objects. A repeated name adds to a list. */
export function argumentsOf(words: readonly string[], schema: Field = {}): JsonObject {
  const values = new Map<string, unknown>();
  for (const word of words) {
    const [, name, text = ""] = /^([^={\s]+)=(.*)$/s.exec(word) ?? [];
    if (name === undefined) {
      const object = tryJson(word);
      const fix = "Write name=value, or one JSON object";
      if (!isObject(object)) throw new FerruleError("invalid", `"${clip(word, 60)}" is not an argument`, fix);
      for (const entry of Object.entries(object)) values.set(...entry);
      continue;
    }
    const field = schema.properties?.[name];
    if (field?.type === "array") {
      const list = tryJson(text);
      const items = Array.isArray(list) ? list : [typedValue(name, text, field.items)];
      values.set(name, [values.get(name) ?? [], items].flat());
    } else if (values.has(name)) throw new FerruleError("invalid", `${name} is given twice`, "Give it once");
    else values.set(name, typedValue(name, text, field));
  }
  return Object.fromEntries(values);
}

/** Text as the type that its schema asks for, so that `pattern=404` stays text and `limit=5` is a number. */
export function typedValue(name: string, text: string, field: Field | undefined): unknown {
  if (!field) return text;
  const types = [field, ...(field.anyOf ?? field.oneOf ?? [])].flatMap(({ type }) => type ?? []);
  if (types.includes("string")) return text;
  const value = tryJson(text);
  if (types.length === 0) return value === undefined ? text : value;
  const actual = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  if (types.includes(actual) || (types.includes("integer") && Number.isInteger(value))) return value;
  throw new FerruleError(
    "invalid",
    `${name} cannot be "${clip(text, 60)}"`,
    `Give a JSON ${types.join(" or ")}`,
  );
}

function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
