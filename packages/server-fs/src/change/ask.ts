import { dirname } from "node:path";
import { count } from "@ferrule/core";
import type { Whitelist } from "@ferrule/core/files";
import type { Context } from "../define.ts";
import { permitsEntry } from "./inspect.ts";
import type { Step } from "./steps.ts";

const NAMES_SHOWN = 20;

/**
 * A call cannot name a protected file, but a folder that it names may hold some. Asks the person about those, and
 * returns the whitelist under which the steps may be made.
 */
export function askAboutProtected({ whitelist, approve }: Context, steps: readonly Step[]): Whitelist {
  const touched = steps.flatMap((step) => {
    if ("from" in step)
      return (step.carries ?? []).map((place) => ({
        place,
        effect: `Move ${place.name}, with ${step.from.name}, to ${step.to.name}`,
      }));
    const { place, before, after } = step;
    if (permitsEntry(whitelist, place.path, (after ?? before)?.type === "link", "write")) return [];
    whitelist.unprotected.demand(place, "write");
    return [{ place, effect: effectOf(step) }];
  });
  // `.git` stands for all that it holds.
  const paths = new Set(touched.map(({ place }) => place.path));
  const tops = touched.filter(({ place }) => !paths.has(dirname(place.path)));
  if (!tops[0]) return whitelist;
  const others = tops.length > 1 ? ` and ${tops.length - 1} more` : "";
  approve({
    action: `Change protected files (${tops[0].place.name}${others})`,
    content: firstOf(tops.map(({ effect }) => effect)),
    flag: "--allow <glob>",
  });
  return whitelist.unprotected;
}

/** For the person: a deleted folder comes before what it held. */
export function effects(steps: readonly Step[]): string {
  return firstOf(steps.map(effectOf).reverse());
}

function effectOf(step: Step): string {
  if ("from" in step) return `Move ${step.from.name} to ${step.to.name}`;
  return `${step.before ? (step.after ? "Overwrite" : "Delete") : "Create"} ${step.place.name}`;
}

function firstOf(lines: readonly string[]): string {
  const unlisted = lines.length - NAMES_SHOWN;
  return [
    ...lines.slice(0, NAMES_SHOWN),
    ...(unlisted > 0 ? [`and ${count(unlisted, "more entry")}`] : []),
  ].join("\n");
}
