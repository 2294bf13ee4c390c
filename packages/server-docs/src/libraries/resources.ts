import { typed } from "@ferrule/core";
import { resource } from "../define.ts";
import type { Catalog } from "../sources/catalog.ts";
import { projectsOf } from "./index.ts";
import { npm } from "./npm/ecosystem.ts";
import { resolveInLibrary } from "./reference.ts";

function completePackage(typedSoFar: string, { catalog }: { catalog: Catalog }): string[] {
  return npm.dependencies(projectsOf(catalog)).filter((name) => name.includes(typedSoFar));
}

async function textAt(catalog: Catalog, ref: string) {
  const { document, range } = await resolveInLibrary(
    catalog,
    npm.prefix + ref.replace(/^node:([\w/]+)#/, "node#$1."),
  );
  return typed(
    document.text.slice(range.start, range.end),
    document.info.api ? npm.mimeType : "text/markdown",
  );
}

export const libraryResources = [
  resource({
    name: "library-symbol",
    uri: "docs://lib/{+package}/api/{symbol}",
    description: "The signature and comment of one symbol of an installed npm package.",
    mimeType: npm.mimeType,
    read: (variables, { catalog }) => textAt(catalog, `${variables.package}#${variables.symbol}`),
    complete: { package: completePackage },
  }),
  resource({
    name: "library-docs",
    uri: "docs://lib/{+package}/docs",
    description: "The README of an installed npm package.",
    mimeType: "text/markdown",
    read: (variables, { catalog }) => textAt(catalog, variables.package),
    complete: { package: completePackage },
  }),
];
