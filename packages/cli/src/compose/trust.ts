// A ferrule.json that was found by itself may have come with a cloned repository, so it cannot grant anything.
import { isAbsolute } from "node:path";
import {
  type Environment,
  exactName,
  FerruleError,
  type ServerDefinition,
  type Settings,
} from "@ferrule/core";
import { readEnv, resolveSettings } from "@ferrule/core/internal";
import { grantsPowers, isSecretPath, realPath, relativeInside } from "@ferrule/core/internal/files";
import type { JsonObject } from "../json.ts";

export interface TrustOptions {
  folder: string;
  env: Environment;
  /** Whether the person has settled this path setting, so that the file cannot add to it. */
  isSettled(key: string): boolean;
  ignore(what: string): void;
}

/** The part of some settings that counts in a file that nobody named. */
export function withoutGrants(settings: Settings, given: JsonObject, options: TrustOptions): JsonObject {
  const { folder, env, isSettled, ignore } = options;
  const values = resolveSettings(settings, given, {}, folder);
  const kept: JsonObject = {};
  for (const key of Object.keys(given)) {
    const { path, type, narrows, grants, env: variables = [] } = settings[key] ?? {};
    const setByPerson = variables.some((name) => readEnv(env, name)) || (path && isSettled(key));
    // Any setting, however new, is ignored unless it is a folder or says that it only narrows.
    if (setByPerson || grants || !(path || narrows)) ignore(key);
    else if (path) {
      const paths = [values[key] ?? []].flat() as string[];
      const below = paths.filter((one) => isOpenBelow(folder, one));
      for (const other of paths.filter((one) => !below.includes(one))) ignore(`${key} ${other}`);
      kept[key] = type === "list" ? below : below[0];
    } else kept[key] = values[key];
  }
  return kept;
}

/** Checks the file's folders again at each call: a tool or a checkout can put a link in one's place. */
export function heldBelow(
  server: ServerDefinition,
  paths: readonly string[],
  folder: string,
): ServerDefinition {
  if (paths.length === 0) return server;
  return {
    ...server,
    context(services, call) {
      const strayed = paths.find((path) => !isOpenBelow(folder, path));
      if (strayed) {
        const what = `${exactName(strayed)}, which ferrule.json names, is now a link to a place that is not open`;
        throw new FerruleError("denied", what, "Remove the link");
      }
      return server.context ? server.context(services, call) : services;
    },
  };
}

/** Naming a folder deep in a protected one, such as a submodule's hooks in `.git`, would open it. */
function isOpenBelow(folder: string, path: string): boolean {
  const inside = isAbsolute(path) ? relativeInside(realPath(folder), realPath(path)) : undefined;
  return inside !== undefined && !isSecretPath(inside) && !grantsPowers(inside);
}
