import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { z } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import { realPath } from "@ferrule/core/internal/files";
import { decodeText } from "@ferrule/core/internal/media";

const MAX_MANIFEST_BYTES = 4 * 1024 * 1024;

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

/** A file of a package, and never one that a link or a relative path leads to outside it. */
export function readInside(root: string, file: string, maxBytes: number): string {
  const whitelist = new Whitelist({ dirs: [root], privatePaths: [] });
  return decodeText(whitelist.read(whitelist.locate(file), maxBytes).bytes).text;
}

export function packageAt(folder: string): Package | undefined {
  if (!existsSync(join(folder, "package.json"))) return undefined;
  const root = realPath(folder);
  try {
    return {
      root,
      manifest: Manifest.parse(JSON.parse(readInside(root, "package.json", MAX_MANIFEST_BYTES))),
    };
  } catch {
    return undefined;
  }
}

/** Whether it is a working folder that is linked in, and not a copy that was installed. */
export function isLinked({ root }: Package): boolean {
  return !root.split(sep).includes("node_modules");
}

/** The package that an import in `folder` would load. */
export function installed(name: string, folder: string): Package | undefined {
  const parent = dirname(folder);
  const found = packageAt(join(folder, "node_modules", name));
  // A cloned repository can hold a link to any folder with a manifest, such as the home folder.
  if (found && (!isLinked(found) || found.manifest.name === name)) return found;
  return parent === folder ? undefined : installed(name, parent);
}

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.+)\//, "$1__")}`;
}

/** Splits `@scope/name@1.2/some/path`. Nothing if it does not start with a package's name. */
export function splitSpecifier(specifier: string) {
  const match = /^((?:@[\w~-][\w.~-]*\/)?[\w~-][\w.~-]*)(?:@([^/]+))?(?:\/(.*))?$/s.exec(specifier);
  return match ? { name: match[1] as string, version: match[2], path: match[3] ?? "" } : undefined;
}
