// Extended attributes, which on Linux hold a file's access control list (ACL).
import { statSync } from "node:fs";
import { createRequire } from "node:module";
import { FerruleError } from "../errors/error.ts";
import { loadNativeSync } from "../errors/native.ts";

/** Values in base64, by name. */
export type Attributes = Readonly<Record<string, string>>;

const ACL = /^system\.posix_acl_/;
// These vouch for the old content, and the system drops them on a write too.
const TIED_TO_CONTENT = /^security\.(?:capability|ima|evm)$/;

let loaded: typeof import("@napi-rs/xattr") | undefined;

function library() {
  // Right after a stat of a pipe or socket, Node's loader stops resolving links, and so misses a linked package's binary.
  if (!loaded) statSync(process.execPath);
  loaded ??= loadNativeSync(
    "xattr",
    () => createRequire(import.meta.url)("@napi-rs/xattr") as NonNullable<typeof loaded>,
  );
  return loaded;
}

function namesAt(path: string): string[] {
  if (process.platform === "win32") return [];
  const { listAttributesSync } = library();
  try {
    return listAttributesSync(path).filter((name) => !TIED_TO_CONTENT.test(name));
  } catch {
    // The disk has no attributes.
    return [];
  }
}

/** The attributes of an entry. A link is not followed. */
export function readAttributes(path: string): Attributes {
  return Object.fromEntries(
    namesAt(path).flatMap((name) => {
      const value = library().getAttributeSync(path, name);
      return value ? [[name, value.toString("base64")]] : [];
    }),
  );
}

/** Gives a new entry these attributes. Throws if its ACL would differ; other attributes are kept where the disk allows. */
export function writeAttributes(path: string, attributes: Attributes, fileName: string): void {
  // A new entry takes an ACL from its folder, which the old one may not have had.
  const inherited = namesAt(path).filter((name) => ACL.test(name) && !(name in attributes));
  for (const name of [...inherited, ...Object.keys(attributes)]) {
    const value = attributes[name];
    try {
      if (value === undefined) library().removeAttributeSync(path, name);
      else library().setAttributeSync(path, name, Buffer.from(value, "base64"));
    } catch (cause) {
      if (!ACL.test(name)) continue;
      const what = `${fileName} would lose its access control list`;
      throw new FerruleError("denied", what, "Change it as its owner, on a disk that has such lists", {
        cause,
      });
    }
  }
}
