import type { ServerDefinition } from "../define/server.ts";
import type { Composed } from "./flags.ts";

/** A server with its settings, as `resolveSettings` gives them. */
export interface Mount {
  server: ServerDefinition;
  settings: Readonly<Record<string, unknown>>;
  composed?: Composed | undefined;
}
