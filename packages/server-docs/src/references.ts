import { resolveLibraryRef } from "./libraries/index.ts";
import { type ResolvedRef, resolveDocumentRef } from "./reading/reference.ts";
import type { Catalog } from "./sources/catalog.ts";

/** Finds what a reference names, in an installed library or in the sources. */
export function resolveRef(catalog: Catalog, ref: string): Promise<ResolvedRef> {
  return resolveLibraryRef(catalog, ref) ?? resolveDocumentRef(catalog, ref);
}
