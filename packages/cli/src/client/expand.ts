import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { pathToFileURL } from "node:url";
import { FerruleError, isFerruleError } from "@ferrule/core";
import type { Client, Resource } from "@modelcontextprotocol/client";
import { explain } from "../exit.ts";
import { patiently } from "./connect.ts";
import { findMentions } from "./mentions.ts";
import { documentBlock, partText, type ResourcePart } from "./render.ts";

/** A question, after the documents that it mentions. */
export async function expandPrompt(client: Client, text: string) {
  const { mentions, question } = findMentions(text);
  const documents = [];
  for (const name of mentions) {
    const parts = await findResource(client, name).catch((error) => {
      const fix = isFerruleError(error, "not_found") ? "Write \\@ for a plain @" : "Correct or remove it";
      throw new FerruleError("not_found", `@${name}: ${explain(error)}`, fix);
    });
    documents.push({ name, uri: parts[0]?.uri, text: parts.map(partText).join("\n") });
  }
  const blocks = documents.map((document) => documentBlock(document.name, document.text));
  return { prompt: [...blocks, question].join("\n\n"), documents };
}

export async function listResources(client: Client): Promise<Resource[]> {
  return (await client.listResources(undefined, patiently)).resources;
}

/** Reads a URI, a local path that the server offers, or the one listed resource that has this name. */
export async function findResource(client: Client, reference: string): Promise<ResourcePart[]> {
  const read = async (uri: string) => (await client.readResource({ uri }, patiently)).contents;
  const path = reference.replace(/^~(?=[/\\])/, homedir);
  if (existsSync(path)) {
    const { resourceTemplates } = await client.listResourceTemplates();
    if (resourceTemplates.some(({ uriTemplate }) => uriTemplate.startsWith("file:")))
      return read(pathToFileURL(path).href);
  }
  // A scheme has at least two letters, so that C:\notes.md is a path.
  if (/^[a-z][a-z0-9+.-]+:/i.test(reference)) return read(reference);
  // Ferrule lists only some files, and documents a second time, so a file is found by its path alone.
  const isOurs = client.getServerVersion()?.name.startsWith("ferrule");
  const named = (await listResources(client)).filter(({ uri }) => !(isOurs && /^file:.*[^/]$/.test(uri)));
  const uris = matching(named, reference);
  if (uris.length === 1) return read(uris[0] as string);
  if (uris.length === 0)
    throw new FerruleError(
      "not_found",
      `No file or resource is named ${reference}`,
      "`ferrule read` lists them",
    );
  const fix = `Use one of: ${uris.slice(0, 10).join(", ")}`;
  throw new FerruleError("conflict", `${uris.length} resources are named ${reference}`, fix);
}

/** An exact name wins over the end of a path. */
function matching(resources: readonly Resource[], reference: string): string[] {
  const wanted = reference.normalize();
  const exact = resources.filter(({ name }) => name.normalize() === wanted);
  const byEnd = resources.filter(
    ({ name, uri }) => name.normalize().endsWith(`/${wanted}`) || uri.endsWith(`/${encodeURI(reference)}`),
  );
  return [...new Set((exact.length > 0 ? exact : byEnd).map(({ uri }) => uri))];
}
