import { sep } from "node:path";
import { parseName } from "@ferrule/core";

export function endsInSeparator(typed: string): boolean {
  const path = parseName(typed);
  return path.endsWith("/") || path.endsWith(sep);
}
