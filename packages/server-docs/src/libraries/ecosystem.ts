import type { ParsedDocument } from "../formats/document.ts";
import type { ApiSource } from "../index/provider.ts";
import type { IndexRegistry } from "../sources/registry.ts";
import type { Selection } from "../sources/selection.ts";

/** One language's package manager. */
export interface Ecosystem {
  /** What its references start with, such as `npm:`. */
  prefix: string;
  /** The MIME type of a symbol's declaration. */
  mimeType: string;
  /** Lists the names of the projects' direct dependencies. */
  dependencies(projects: readonly string[]): string[];
  /** Opens the package that follows the prefix in a reference, and selects the path after its name. */
  select(registry: IndexRegistry, projects: readonly string[], specifier: string): Promise<Selection>;
  /** Builds an API reference. Runs in the indexer's process. */
  loadApi(source: ApiSource): Promise<ParsedDocument>;
}
