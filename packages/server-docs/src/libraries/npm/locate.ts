import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { isFerruleError, z } from "@ferrule/core";
import { realPath } from "@ferrule/core/internal/files";
import type { LibraryFiles } from "../files.ts";

const text = z.string().optional().catch(undefined);
const ranges = z.record(z.string(), z.unknown()).catch({});
const Manifest = z
  .object({
    name: text,
    version: text,
    types: text,
    typings: text,
    main: text,
    exports: z.unknown().optional(),
    dependencies: ranges,
    devDependencies: ranges,
  })
  .catch({ dependencies: {}, devDependencies: {} });

export interface Package {
  /** A real path, so that in pnpm's layout its own dependencies are beside it. */
  root: string;
  manifest: z.output<typeof Manifest>;
}

export function packageAt(folder: string, files: LibraryFiles): Package | undefined {
  if (!existsSync(join(folder, "package.json"))) return undefined;
  const root = realPath(folder);
  const text = files.readIfPresent(root, "package.json");
  try {
    return { root, manifest: Manifest.parse(JSON.parse(text ?? "")) };
  } catch {
    return undefined;
  }
}

/** Whether it is a working folder that is linked in, and not a copy that was installed. */
export function isLinked({ root }: Package): boolean {
  return !root.split(sep).includes("node_modules");
}

/** The package that an import in `folder` would load. */
export function installed(name: string, folder: string, files: LibraryFiles): Package | undefined {
  const parent = dirname(folder);
  const found = packageAt(join(folder, "node_modules", name), files);
  // A cloned repository can hold a link to any folder with a manifest, such as the home folder.
  if (found && (!isLinked(found) || found.manifest.name === name)) return found;
  return parent === folder ? undefined : installed(name, parent, files);
}

/** The same, but nothing for a package that may not be read. */
export function tryInstalled(name: string, folder: string, files: LibraryFiles): Package | undefined {
  try {
    return installed(name, folder, files);
  } catch (error) {
    if (isFerruleError(error)) return undefined;
    throw error;
  }
}

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.+)\//, "$1__")}`;
}

/** Splits `@scope/name@1.2/some/path`. Nothing if it does not start with a package's name. */
export function splitSpecifier(specifier: string) {
  const match = /^((?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*)(?:@([^/]+))?(?:\/(.*))?$/s.exec(specifier);
  return match ? { name: match[1] as string, version: match[2], path: match[3] ?? "" } : undefined;
}
