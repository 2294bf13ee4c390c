import { unescape as percentDecode } from "node:querystring";
import type { Catalog, Document } from "../sources/catalog.ts";
import { rangeOf, type TextRange } from "./fragment.ts";

export interface ResolvedRef {
  document: Document;
  range: TextRange;
}

const MAX_HASHES_IN_NAME = 8;

/** Finds the document that an id or a `docs://documents/` URI names, and the range that its fragment names. */
export async function resolveDocumentRef(catalog: Catalog, ref: string): Promise<ResolvedRef> {
  const [, id] = /^docs:\/\/documents\/(.+)$/s.exec(ref) ?? [];
  const pieces = (id ? percentDecode(id) : ref).split("#");
  // A file's name may hold a `#` too, so the longest name that is a document wins.
  let length = Math.min(pieces.length, MAX_HASHES_IN_NAME);
  const name = () => pieces.slice(0, length).join("#");
  const find = () => catalog.find(name()).catch(() => undefined);
  while (length > 1 && !(await find())) length--;
  const document = await catalog.read(await catalog.require(name()));
  return { document, range: rangeOf(document, pieces.slice(length).join("#")) };
}
