import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { crc32 } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding.js";
import yauzl from "yauzl";
import { byteSize, count } from "../../text/format.ts";
import { damaged, encrypted, readError, tooLarge } from "./errors.ts";
import { children, type Xml, xmlParser } from "./xml.ts";

const MAX_UNPACKED_BYTES = 512 * 1024 * 1024;
const MAX_PARTS = 50_000;
/** Real parts of this size shrink about 10 to 50 times. */
const LARGE_BYTES = 64 * 1024 * 1024;
const MAX_RATIO = 200;

export interface Relation {
  id: string;
  /** The last word of its type, such as `styles`, which strict and transitional files share. */
  type: string;
  /** A part's path, or an address if it is external. */
  target: string;
  external: boolean;
}

/** Part names ignore letter case, and some writers escape them or start them with a slash. */
function keyOf(path: string): string {
  return percentDecode(path).replaceAll("\\", "/").replace(/^\//, "").toLowerCase();
}

/** A zip of XML parts and the relations between them (ECMA-376, part 2). */
export class Package {
  readonly name: string;
  readonly #zip: yauzl.ZipFile;
  readonly #entries: Map<string, yauzl.Entry>;

  private constructor(name: string, zip: yauzl.ZipFile, entries: Map<string, yauzl.Entry>) {
    this.name = name;
    this.#zip = zip;
    this.#entries = entries;
  }

  /** Reads only the zip's directory. Its sizes can be trusted, since a part that runs past its size is an error. */
  static async open(bytes: Buffer, name: string): Promise<Package> {
    const zip = await yauzl.fromBufferPromise(bytes, { decodeStrings: false }).catch(() => {
      throw damaged(name, "its zip directory is missing, as when a file is cut short");
    });
    if (zip.entryCount > MAX_PARTS) throw tooLarge(name, `it has over ${count(MAX_PARTS, "part")}`);
    const entries = new Map<string, yauzl.Entry>();
    let size = 0;
    try {
      for await (const entry of zip.eachEntry()) {
        if (entry.isEncrypted()) throw encrypted(name);
        size += entry.uncompressedSize;
        entries.set(keyOf(String(entry.fileName)), entry);
      }
    } catch (error) {
      throw readError(name, error);
    }
    const limit = Math.min(MAX_UNPACKED_BYTES, Math.max(LARGE_BYTES, bytes.length * MAX_RATIO));
    if (size > limit)
      throw tooLarge(name, `it unpacks to ${byteSize(size)}, over the limit of ${byteSize(limit)}`);
    return new Package(name, zip, entries);
  }

  has(path: string): boolean {
    return this.#entries.has(keyOf(path));
  }

  async *#chunks(path: string): AsyncGenerator<Buffer> {
    const entry = this.#entries.get(keyOf(path));
    if (!entry) throw new Error("the part is missing");
    let checksum = 0;
    for await (const chunk of await this.#zip.openReadStreamPromise(entry)) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error("its checksum is wrong");
  }

  async bytes(path: string): Promise<Buffer> {
    const chunks: Buffer[] = [];
    try {
      for await (const chunk of this.#chunks(path)) chunks.push(chunk);
    } catch (error) {
      throw readError(this.name, error, path);
    }
    return Buffer.concat(chunks);
  }

  /** Yields the children of the element `streamed` in batches, then gives the rest of the part to `onEnd`. */
  async *stream(path: string, streamed?: string, onEnd?: (root: Xml) => void): AsyncGenerator<Xml[]> {
    const parser = xmlParser(streamed);
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    try {
      for await (const chunk of this.#chunks(path)) {
        decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8", { fatal: true });
        yield parser.write(decoder.decode(chunk, { stream: true }));
      }
      const root = parser.end();
      onEnd?.(root);
    } catch (error) {
      throw readError(this.name, error, path);
    }
  }

  async xml(path: string): Promise<Xml | undefined> {
    let root: Xml | undefined;
    for await (const _ of this.stream(path, undefined, (whole) => {
      root = whole;
    }));
    return root;
  }

  /** The relations of a part, or of the package itself for the path "". */
  async relations(path: string): Promise<Relation[]> {
    const folder = posix.dirname(path);
    const list = posix.join(folder, "_rels", `${posix.basename(path)}.rels`);
    if (!this.has(list)) return [];
    return children(await this.xml(list), "Relationship").map(({ attributes }) => {
      const { Id: id = "", Type = "", Target = "", TargetMode } = attributes;
      const type = posix.basename(Type);
      const external = TargetMode === "External" || type === "hyperlink";
      const inside = Target.replaceAll("\\", "/");
      const target = external ? Target : posix.join(inside.startsWith("/") ? "." : folder, inside);
      return { id, type, target, external };
    });
  }

  /** The first related part of a type. Office opens a file whose optional parts are missing, and so does this. */
  async related(relations: Relation[], type: string): Promise<Xml | undefined> {
    const path = this.relatedPath(relations, type);
    return path === undefined ? undefined : this.xml(path);
  }

  relatedPath(relations: Relation[], type: string): string | undefined {
    return relations.find((relation) => relation.type === type && this.has(relation.target))?.target;
  }

  /** Finds the main part and its kind, which the parts that only one kind has give away. */
  async main(): Promise<{ path: string; kind: "word" | "excel" | "slides" } | undefined> {
    const path = (await this.relations("")).find(({ type }) => type === "officeDocument")?.target;
    if (!path?.toLowerCase().endsWith(".xml")) return undefined;
    const types = (await this.relations(path)).map(({ type }) => type);
    if (types.some((type) => /^(?:work|chart)sheet$/.test(type))) return { path, kind: "excel" };
    return { path, kind: types.some((type) => /^slide(?:Master)?$/.test(type)) ? "slides" : "word" };
  }
}
