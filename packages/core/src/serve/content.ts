// Turns the pipeline's results and errors into the protocol's objects.
import {
  type CallToolResult,
  type ContentBlock,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
} from "@modelcontextprotocol/server";
import type { PromptBlock } from "../call/prompts.ts";
import type { ResourcePart } from "../call/resources.ts";
import type { ToolOutput } from "../call/tools.ts";
import { isFerruleError } from "../errors/error.ts";

function base64({ buffer, byteOffset, byteLength }: Uint8Array): string {
  return Buffer.from(buffer, byteOffset, byteLength).toString("base64");
}

export function resourceContents(part: ResourcePart) {
  return "text" in part ? part : { uri: part.uri, mimeType: part.mimeType, blob: base64(part.bytes) };
}

export function contentBlock(block: PromptBlock): ContentBlock {
  if (typeof block === "string") return { type: "text", text: block };
  if ("resource" in block) return { type: "resource", resource: resourceContents(block.resource) };
  const { bytes, mimeType, uri = "ferrule:attachment" } = block;
  const [type] = mimeType.split("/");
  if (type === "image" || type === "audio") return { type, mimeType, data: base64(bytes) };
  return { type: "resource", resource: resourceContents({ uri, mimeType, bytes }) };
}

export function toolResult({ blocks, omitted, more, failure }: ToolOutput): CallToolResult {
  const all = [...blocks];
  const last = all.at(-1);
  const closing = [...omitted, ...(more ? [more.line] : [])].join("\n");
  if (closing && typeof last === "string")
    all[all.length - 1] = `${last}${last.endsWith("\n") ? "" : "\n"}${closing}`;
  else all.push(closing);
  // Model APIs refuse an empty text block.
  const content = all.filter((block) => block !== "").map(contentBlock);
  return {
    content: content.length > 0 ? content : [contentBlock("(empty)")],
    ...(failure && { isError: true }),
  };
}

export function toolFailure(error: unknown): CallToolResult {
  if (!isFerruleError(error)) throw error;
  return { content: [contentBlock(error.message)], isError: true };
}

export function protocolFailure(error: unknown, uri?: string): never {
  if (!isFerruleError(error)) throw error;
  if (uri !== undefined && error.kind === "not_found") throw new ResourceNotFoundError(uri, error.message);
  const callersFault = isFerruleError(error, "invalid", "not_found", "denied", "conflict", "too_large");
  throw new ProtocolError(
    callersFault ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError,
    error.message,
  );
}
