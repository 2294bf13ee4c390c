import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { FerruleError, type ServerDefinition } from "@ferrule/core";
import { parseJson, readText } from "../json.ts";

/** A contributor's server, from a package's name, a package's folder or a module's path. */
export function loadPackage(specifier: unknown, folder: string): { server: ServerDefinition; entry: string } {
  if (typeof specifier !== "string")
    throw new FerruleError("invalid", "package is not text", "Give a package's name or folder");
  let entry: string;
  let exported: { default?: Partial<ServerDefinition> };
  try {
    entry = entryOf(specifier, folder);
    exported = createRequire(entry)(entry);
  } catch (error) {
    const [reason] = String((error as Error)?.message).split("\n", 1);
    throw new FerruleError("not_found", `${specifier} cannot be loaded (${reason})`, "Install and build it");
  }
  const server = exported.default;
  if (!server?.namespace || !Array.isArray(server.tools))
    throw new FerruleError(
      "invalid",
      `${specifier} is not a Ferrule server`,
      "Export `server({…})` as default",
    );
  return { server: server as ServerDefinition, entry };
}

function entryOf(specifier: string, folder: string): string {
  const manifest = resolve(folder, specifier, "package.json");
  const text = /\.[cm]?js$/.test(specifier) ? undefined : readText(manifest);
  // Node reads `exports` only for a package's name, and a package may refer to itself by name.
  if (text) return createRequire(manifest).resolve(String(parseJson(text, manifest).name));
  return createRequire(join(folder, "ferrule.json")).resolve(specifier);
}
