// The files that are written from the servers' definitions, by their path in the repository.
import { readFileSync } from "node:fs";
import { z } from "@ferrule/core";
import { commonSettings, flagOf } from "@ferrule/core/internal";
import db from "@ferrule/server-db";
import docs from "@ferrule/server-docs";
import fs from "@ferrule/server-fs";
import github from "@ferrule/server-github";
import slack from "@ferrule/server-slack";

export const repository = new URL("../../../", import.meta.url);
const servers = [fs, docs, db, github, slack];
const manifestOf = (folder) =>
  JSON.parse(readFileSync(new URL(`packages/${folder}/package.json`, repository)));

function settingSchema({ type, help, fallback, min = 0, schema }) {
  const text = { type: "string", minLength: 1 };
  const forms = {
    text: { ...text, default: fallback },
    list: { type: ["array", "string"], items: text },
    json: schema && z.toJSONSchema(schema, { io: "input", target: "draft-7" }),
    toggle: { type: "boolean" },
    number: { type: "integer", minimum: min, default: fallback >= min ? fallback : undefined },
  };
  return { description: help, ...forms[type], $schema: undefined };
}

function propertiesOf(settings) {
  const written = Object.entries(settings).filter(([, { type }]) => type !== "secret");
  return Object.fromEntries(written.map(([key, setting]) => [key, settingSchema(setting)]));
}

function configSchema() {
  const sections = servers.map(({ name, settings }) => [
    name,
    {
      description: manifestOf(`server-${name}`).description,
      type: "object",
      properties: propertiesOf(settings),
      additionalProperties: false,
    },
  ]);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "ferrule.json",
    description: "The servers that `ferrule serve` runs. Paths start at this file's folder.",
    type: "object",
    properties: {
      $schema: { type: "string" },
      version: { description: "The version of this format", const: 1 },
      ...Object.fromEntries(sections),
      ...propertiesOf(commonSettings),
    },
    additionalProperties: {
      description: "A contributor's server, with its own settings beside `package`",
      type: "object",
      properties: { package: { description: "A package's name or folder", type: "string" } },
      required: ["package"],
    },
  };
}

/** A server's entry for the MCP registry. */
function registryEntry({ name, version, settings }) {
  const manifest = manifestOf(`server-${name}`);
  const entries = Object.entries(settings);
  // A named argument is passed as --flag=value, which a toggle does not take.
  const packageArguments = entries
    .filter(([key, setting]) => setting.positional || (flagOf(key, setting) && setting.type !== "toggle"))
    .map(([key, setting]) => ({
      ...(setting.positional
        ? { type: "positional", valueHint: key }
        : { type: "named", name: `--${flagOf(key, setting)}` }),
      description: setting.help,
      format: setting.path ? "filepath" : setting.type === "number" ? "number" : "string",
      isRepeated: setting.type === "list",
    }));
  const environmentVariables = entries
    .filter(([, { env }]) => env)
    .map(([, { env, help, type }]) => ({ name: env[0], description: help, isSecret: type === "secret" }));
  return {
    $schema: "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
    name: manifest.mcpName,
    description: manifest.description,
    version,
    packages: [
      {
        registryType: "npm",
        identifier: manifest.name,
        version,
        runtimeHint: "npx",
        transport: { type: "stdio" },
        packageArguments,
        environmentVariables,
      },
    ],
  };
}

export function generatedFiles() {
  const { version, description, license } = manifestOf("cli");
  const owner = { name: "Ferrule" };
  const plugin = { name: "ferrule", version, description };
  return {
    "packages/cli/ferrule.schema.json": configSchema(),
    // A folder of its own, since Claude Code copies all of a plugin's folder.
    "plugin/.claude-plugin/plugin.json": {
      ...plugin,
      author: owner,
      license,
      keywords: ["mcp", ...servers.map(({ name }) => name)],
      // The plugin holds no code, so it runs the installed command.
      mcpServers: { ferrule: { command: "ferrule", args: ["serve"] } },
    },
    ".claude-plugin/marketplace.json": {
      name: "ferrule",
      description: "Ferrule's plugin for Claude Code",
      owner,
      plugins: [{ ...plugin, source: "./plugin" }],
    },
    ...Object.fromEntries(
      servers.map((server) => [`packages/server-${server.name}/server.json`, registryEntry(server)]),
    ),
  };
}
