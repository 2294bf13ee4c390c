import { isFerruleError, typed } from "@ferrule/core";
import { resource } from "../define.ts";
import type { ResolvedRef } from "../reading/reference.ts";
import type { Catalog } from "../sources/catalog.ts";
import { ECOSYSTEMS, ecosystemOf, resolveLibraryRef, withPrefix } from "./index.ts";
import { npm } from "./npm/ecosystem.ts";
import { API } from "./provider.ts";
import { dependenciesOf } from "./workspace.ts";

function completePackage(typedSoFar: string, { catalog }: { catalog: Catalog }): string[] {
  const names = ECOSYSTEMS.flatMap((ecosystem) => {
    const prefix = ecosystem === npm && !typedSoFar.startsWith(npm.prefix) ? "" : ecosystem.prefix;
    try {
      return dependenciesOf(catalog, ecosystem).map((name) => prefix + name);
    } catch (error) {
      // One manifest that is denied or damaged must not hide the other ecosystems.
      if (isFerruleError(error)) return [];
      throw error;
    }
  });
  return names.filter((name) => name.includes(typedSoFar));
}

async function textAt(catalog: Catalog, given: string) {
  const ref = withPrefix(given);
  const { document, range } = (await resolveLibraryRef(catalog, ref)) as ResolvedRef;
  const text = document.text.slice(range.start, range.end);
  catalog.registry.host.masker.report(text, catalog.call.leftOut);
  const isApi = document.info.api && document.path.startsWith(API);
  return typed(text, (isApi && ecosystemOf(ref)?.mimeType) || "text/markdown");
}

export const libraryResources = [
  resource({
    name: "library-symbol",
    uri: "docs://lib/{+package}/api/{symbol}",
    description:
      "The signature and comment of one symbol of an installed package: npm's, or pypi:, go: or crate:.",
    mimeType: npm.mimeType,
    read: (variables, { catalog }) => textAt(catalog, `${variables.package}#${variables.symbol}`),
    complete: { package: completePackage },
  }),
  resource({
    name: "library-docs",
    uri: "docs://lib/{+package}/docs",
    description: "The README of an installed package: npm's, or pypi:, go: or crate:.",
    mimeType: "text/markdown",
    read: (variables, { catalog }) => textAt(catalog, variables.package),
    complete: { package: completePackage },
  }),
];
