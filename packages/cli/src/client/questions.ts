import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";
import { explain } from "../exit.ts";
import { type Ask, confirm } from "../terminal.ts";
import { type Field, typedValue } from "./arguments.ts";

/** Puts a server's question to the person: first whether to go ahead, then each field of its form. */
export async function answerForm(request: ElicitRequestParams, ask: Ask): Promise<ElicitResult> {
  if (request.mode === "url") return { action: "decline" };
  const { properties, required = [] } = request.requestedSchema;
  const fields = Object.entries(properties as Record<string, Field>);
  if (!(await confirm(ask, `${request.message}\n\n${fields.length > 0 ? "Answer?" : "Allow?"}`)))
    return { action: "decline" };
  const content: Record<string, unknown> = {};
  for (const [name, field] of fields) {
    const value = await answerField(name, field, required.includes(name), ask);
    if (value !== undefined) content[name] = value;
  }
  return { action: "accept", content: content as ElicitResult["content"] };
}

async function answerField(name: string, field: Field, required: boolean, ask: Ask): Promise<unknown> {
  const options = field.items ?? field;
  const choices = options.enum ?? (options.oneOf ?? options.anyOf)?.map((choice) => choice.const);
  const hints = [
    field.description,
    choices?.join(", ") ?? (field.type === "boolean" && "true or false"),
    field.default === undefined ? !required && "optional" : `default: ${field.default}`,
  ].filter(Boolean);
  const question = `${field.title ?? name}${hints.length > 0 ? ` (${hints.join("; ")})` : ""}: `;
  for (let complaint = ""; ; ) {
    const answer = await ask(complaint + question);
    if (answer === "" && (!required || field.default !== undefined)) return field.default;
    try {
      const value = field.type === "array" ? answer.split(/\s*,\s*/) : typedValue(name, answer, field);
      if (answer !== "" && [value].flat().every((item) => choices?.includes(item) ?? true)) return value;
      complaint = answer === "" ? "This one is needed.\n" : "Choose from the list.\n";
    } catch (error) {
      complaint = `${explain(error)}\n`;
    }
  }
}
