import * as z from "zod";
import type { Tool } from "./tool.ts";

export type JsonSchema = z.core.JSONSchema.BaseSchema;

/** A tool's arguments, with the `cursor` that every read takes. */
export function inputOf(tool: Tool): z.ZodObject {
  return z.strictObject(
    tool.effect === "read" || tool.onlyReads ? { ...tool.input, cursor: z.string().optional() } : tool.input,
  );
}

/** JSON Schema that every model API accepts, without the keywords that cost tokens and guide nobody. */
export function portableSchema(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...portable } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema: node }) {
      if (node.type === "integer" && typeof node.exclusiveMinimum === "number") {
        node.minimum = node.exclusiveMinimum + 1;
        delete node.exclusiveMinimum;
      }
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.additionalProperties === false) delete node.additionalProperties;
      if (node.minLength === 1) delete node.minLength;
      if (node.minItems === 1) delete node.minItems;
      // These guard against abuse, far above real use; passing one gives an error that names it.
      delete node.maxLength;
      delete node.maxItems;
    },
  });
  return portable;
}
