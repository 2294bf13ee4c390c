import { byteSize, oneLine } from "@ferrule/core";
import type { ContentBlock, ReadResourceResult, Tool } from "@modelcontextprotocol/client";
import { paint } from "../terminal.ts";
import type { Field } from "./arguments.ts";

export type ResourcePart = ReadResourceResult["contents"][number];

function binary(mimeType: string | undefined, base64: string): string {
  return `(${mimeType ?? "binary"}, ${byteSize(Buffer.byteLength(base64, "base64"))})`;
}

export function partText(part: ResourcePart): string {
  return "text" in part ? part.text : binary(part.mimeType, part.blob);
}

/** A text in a block that the text itself can neither close nor imitate. */
export function documentBlock(name: string, text: string): string {
  const attribute = oneLine(name).replace(/[&"<>]/g, (character) => `&#${character.charCodeAt(0)};`);
  const body = text.replace(/<(?=[\s\p{Cf}/]*document(?![\w-]))/giu, "&lt;");
  return `<document name="${attribute}">\n${body}${body.endsWith("\n") ? "" : "\n"}</document>`;
}

export function blockText(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource") return documentBlock(block.resource.uri, partText(block.resource));
  return block.type === "resource_link" ? `${block.uri} (${block.name})` : binary(block.mimeType, block.data);
}

/** One row of a list: a name, what follows it, and a description below. */
export function entry(name: string, rest: string, description: string | undefined): string {
  const heading = `${paint("bold", oneLine(name))} ${oneLine(rest)}`.trimEnd();
  return description ? `${heading}\n  ${oneLine(description)}` : heading;
}

function fieldsOf({ properties = {}, required = [] }: Field) {
  return Object.entries(properties).map(([name, field]) => ({
    label: required.includes(name) ? name : `${name}?`,
    field,
  }));
}

function typeOf(field: Field): string {
  if (field.enum) return field.enum.join(" | ");
  if (field.items) return `[${typeOf(field.items)}]`;
  if (field.properties)
    return `{${fieldsOf(field)
      .map(({ label }) => label)
      .join(", ")}}`;
  return [field.type ?? "any"].flat().join(" | ");
}

export function toolEntry({ name, description, inputSchema, annotations }: Tool, inFull: boolean): string {
  const fields = fieldsOf(inputSchema as Field);
  const effect = annotations?.readOnlyHint
    ? "reads"
    : annotations?.destructiveHint === false
      ? "adds"
      : "changes";
  const summary = entry(name, `(${fields.map(({ label }) => label).join(", ")}) ${effect}`, description);
  const details = fields.map(
    ({ label, field }) => `  ${oneLine(`${label}: ${typeOf(field)}  ${field.description ?? ""}`)}`,
  );
  return inFull ? [summary, "", ...details].join("\n") : summary;
}
