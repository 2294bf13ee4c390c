// A ferrule.json that was found by itself may have come with a cloned repository, so it cannot grant anything.
import { isAbsolute } from "node:path";
import { type Environment, readEnv, resolveSettings, type Settings } from "@ferrule/core";
import { realPath, relativeInside } from "@ferrule/core/files";
import type { JsonObject } from "../json.ts";

/** Settings that only take something away. Any other, however new, does not count unless it is a folder. */
const NARROWING = ["readOnly", "tools", "maxTokens", "repo", "channel"];

export interface Distrust {
  folder: string;
  env: Environment;
  /** The command line chose this server's folders, so the file cannot add to them. */
  foldersFixed?: boolean;
  ignore(what: string): void;
}

/** The part of some settings that counts in a file that nobody named. */
export function withoutGrants(settings: Settings, given: JsonObject, distrust: Distrust): JsonObject {
  const { folder, env, foldersFixed, ignore } = distrust;
  const values = resolveSettings(settings, given, {}, folder);
  const isBelow = (path: string) =>
    isAbsolute(path) && relativeInside(realPath(folder), realPath(path)) !== undefined;
  const kept: JsonObject = {};
  for (const key of Object.keys(given)) {
    const { path, type, env: variables = [] } = settings[key] ?? {};
    const setByPerson = variables.some((name) => readEnv(env, name)) || (path && foldersFixed);
    if (setByPerson || !(path || NARROWING.includes(key))) ignore(key);
    else if (path) {
      const paths = [values[key] ?? []].flat() as string[];
      for (const outside of paths.filter((one) => !isBelow(one))) ignore(`${key} ${outside}`);
      const below = paths.filter(isBelow);
      kept[key] = type === "list" ? below : below[0];
    } else kept[key] = values[key];
  }
  return kept;
}
