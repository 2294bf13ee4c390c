import { text as readAll } from "node:stream/consumers";
import { FerruleError } from "@ferrule/core";
import type { Client, Tool } from "@modelcontextprotocol/client";
import { FAILED } from "../exit.ts";
import { printForeign, printJson, status } from "../terminal.ts";
import { argumentsOf, type Field } from "./arguments.ts";
import { patiently } from "./connect.ts";
import { expandPrompt, findResource, listResources } from "./expand.ts";
import { blockText, entry, partText, toolEntry } from "./render.ts";

/** A command of the client: its plain arguments, and whether to print the protocol's own result. */
export type ClientCommand = (client: Client, words: readonly string[], json: boolean) => Promise<void>;

/** `-` stands for standard input. */
function withInput(words: readonly string[]): Promise<string[]> {
  return Promise.all(words.map((word) => (word === "-" ? readAll(process.stdin) : word)));
}

function named(tools: readonly Tool[], name: string): Tool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const fix = `Use: ${tools.map((candidate) => candidate.name).join(", ")}`;
  throw new FerruleError("invalid", `There is no tool "${name}"`, fix);
}

export const tools: ClientCommand = async (client, [name], json) => {
  const listed = (await client.listTools()).tools;
  const shown = name === undefined ? listed : [named(listed, name)];
  if (json) printJson({ tools: shown });
  else for (const tool of shown) console.log(toolEntry(tool, name !== undefined));
};

export const call: ClientCommand = async (client, [name = "", ...words], json) => {
  const { inputSchema } = named((await client.listTools()).tools, name);
  const args = argumentsOf(await withInput(words), inputSchema as Field);
  const result = await client.callTool({ name, arguments: args }, patiently);
  status();
  if (result.isError) process.exitCode = FAILED;
  if (json) printJson(result);
  else if (result.content.length === 0 && result.structuredContent) printJson(result.structuredContent);
  else printForeign(result.content.map(blockText).join("\n"));
};

export const read: ClientCommand = async (client, [reference], json) => {
  if (reference === undefined) return printResources(client, json);
  const contents = await findResource(client, reference);
  status();
  if (json) return printJson({ contents });
  for (const part of contents) {
    if (process.stdout.isTTY || contents.length > 1) printForeign(partText(part));
    else process.stdout.write("text" in part ? part.text : Buffer.from(part.blob, "base64"));
  }
};

async function printResources(client: Client, json: boolean): Promise<void> {
  const { resourceTemplates } = await client.listResourceTemplates();
  const resources = await listResources(client);
  if (json) return printJson({ resourceTemplates, resources });
  for (const { uriTemplate, description } of resourceTemplates)
    console.log(entry(uriTemplate, "", description));
  for (const { uri, description } of resources) console.log(entry(uri, "", description));
}

export const prompt: ClientCommand = async (client, [name, ...words], json) => {
  if (name === undefined) return printPrompts(client, json);
  const given = Object.entries(argumentsOf(await withInput(words)));
  const asText = given.map(([key, value]) => [
    key,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  const result = await client.getPrompt({ name, arguments: Object.fromEntries(asText) }, patiently);
  status();
  if (json) return printJson(result);
  const hasRoles = result.messages.some(({ role }) => role !== "user");
  const messages = result.messages.map(
    ({ role, content }) => (hasRoles ? `${role}: ` : "") + blockText(content),
  );
  printForeign(messages.join("\n\n"));
};

async function printPrompts(client: Client, json: boolean): Promise<void> {
  const { prompts } = await client.listPrompts();
  if (json) return printJson({ prompts });
  for (const { name, description, arguments: taken = [] } of prompts) {
    const labels = taken.map((argument) => (argument.required ? argument.name : `${argument.name}?`));
    console.log(entry(name, `(${labels.join(", ")})`, description));
  }
}

export const expand: ClientCommand = async (client, words, json) => {
  const expanded = await expandPrompt(client, (await withInput(words)).join(" "));
  status();
  if (json) printJson(expanded);
  else printForeign(expanded.prompt);
};
