import type { Document, Library } from "../sources/library.ts";
import { type Extent, extentOf } from "./fragment.ts";

const MAX_HASHES_IN_NAME = 8;

/** The document and the stretch of it that a reference names. */
export async function resolveRef(
  library: Library,
  ref: string,
): Promise<{ document: Document; extent: Extent }> {
  const pieces = ref.split("#");
  // A file's name may hold a `#` too, so the longest name that is a document wins.
  let length = Math.min(pieces.length, MAX_HASHES_IN_NAME);
  const name = () => pieces.slice(0, length).join("#");
  while (length > 1 && !(await library.find(name()))) length--;
  const document = await library.read(await library.require(name()));
  return { document, extent: extentOf(document, pieces.slice(length).join("#")) };
}
