import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { FerruleError } from "@ferrule/core";
import { isObject, type JsonObject, parseJson, readText } from "../json.ts";
import { builtIn } from "./servers.ts";

const FORMAT_VERSION = 1;

export interface Config {
  /** Unset when there is no file. */
  path?: string;
  /** Where its relative paths start. */
  folder: string;
  /** The command line named it, so all of it counts. */
  named: boolean;
  common: JsonObject;
  /** By server, not yet checked. */
  sections: Map<string, unknown>;
}

/** The file that was named, else the project's own `ferrule.json`, else an empty one. */
export function readConfig(file: string | undefined, project: string): Config {
  const path = file ?? join(project, "ferrule.json");
  if (file && statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new FerruleError(
      "invalid",
      `${file} is a folder`,
      "Name a ferrule.json, or give the folder to --project",
    );
  const text = readText(path);
  // A file that lost its contents may have been meant to restrict.
  if (text?.trim() === "")
    throw new FerruleError("invalid", `${path} is empty`, "Write {} in it, or delete it");
  if (text === undefined && file)
    throw new FerruleError("invalid", `There is no file ${file}`, "Name a ferrule.json, or none");
  const { $schema: _, version = FORMAT_VERSION, ...rest } = parseJson(text ?? "", path);
  if (version !== FORMAT_VERSION) {
    const what = `${path} has version ${JSON.stringify(version)}, and this Ferrule reads version ${FORMAT_VERSION}`;
    throw new FerruleError("invalid", what, "Update Ferrule");
  }
  const isSection = ([key, value]: [string, unknown]) => builtIn(key) !== undefined || isObject(value);
  const entries = Object.entries(rest);
  return {
    path: text === undefined ? undefined : path,
    folder: dirname(path),
    named: file !== undefined,
    common: Object.fromEntries(entries.filter((entry) => !isSection(entry))),
    sections: new Map(entries.filter(isSection)),
  };
}

/** Such a file says nothing about the built-in servers, so it can be added to them. */
export function holdsOnlyPackages({ common, sections }: Config): boolean {
  return Object.keys(common).length === 0 && sections.size > 0 && ![...sections.keys()].some(builtIn);
}

/** The files that `--add` names, by the name of each server in them. */
export function readAdded(files: readonly string[], main: Config): Map<string, Config> {
  const added = new Map<string, Config>();
  for (const config of [...new Set(files)].map((file) => readConfig(file, main.folder))) {
    if (!holdsOnlyPackages(config)) {
      const what = `${config.path} is named by --add, so it must hold contributors' servers and nothing else`;
      throw new FerruleError(
        "invalid",
        what,
        "Take the rest out, or run `ferrule install --config` with it again",
      );
    }
    for (const name of config.sections.keys()) {
      const other = added.get(name) ?? (main.named && main.sections.has(name) ? main : config);
      if (other.path !== config.path)
        throw new FerruleError("invalid", `${other.path} and ${config.path} both have ${name}`, "Keep one");
      added.set(name, config);
    }
  }
  return added;
}
