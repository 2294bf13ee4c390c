import type { ServerDefinition } from "../define/server.ts";
import type { Composed } from "./flags.ts";

/** A server with its settings, as `resolveSettings` gives them. */
export interface Mount {
  server: ServerDefinition;
  settings: Readonly<Record<string, unknown>>;
  /** The folder that the server got because none was named. The client's other roots are then open too. */
  defaultFolder?: string | undefined;
  composed?: Composed | undefined;
}
