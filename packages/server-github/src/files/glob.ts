import { lineMatcher } from "@ferrule/core/internal";
import picomatch from "picomatch";

export const isGlob = (path: string) => path.includes("*");

/** The paths that match a glob. Brackets and parentheses are literal, as in `app/(shop)/[id]/*`. */
export function matchingPaths(glob: string, paths: readonly string[]): string[] {
  const { source } = picomatch.makeRe(glob.replace(/[()[\]|+!@]/g, "\\$&"), { dot: true });
  return lineMatcher(source)(paths).map((index) => paths[index] as string);
}
