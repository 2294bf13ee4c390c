import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Node, Parser } from "web-tree-sitter";
import { loadNative } from "../errors/native.ts";
import { once } from "../errors/promises.ts";
import { count } from "../text/format.ts";
import { LANGUAGES, type Language, languageOf } from "./languages.ts";

export type SyntaxNode = Node;

/** Characters. A tree takes many times its text's size, and WASM never gives memory back. */
export const MAX_CODE_LENGTH = 4_000_000;
const MAX_PARSE_SECONDS = 5;

/** A parsed file. Its nodes are valid only until the function that was given it returns. */
export interface SyntaxTree {
  root: SyntaxNode;
  text: string;
  language: Language;
}

/** A file that can only be read as text. */
export interface Unparsed {
  /** The reason, worded to follow a comma. */
  unparsed: string;
}

/** Thrown while a tree is read, to give the file up as text. Its message is the reason. */
export class TooComplex extends Error {}

const loadRuntime = once(async () => {
  const require = createRequire(import.meta.url);
  const library: typeof import("./tree-sitter.ts") = require("#tree-sitter");
  const folder = join(dirname(require.resolve("#tree-sitter")), "grammars");
  const readWasm = (name: string) => gunzipSync(readFileSync(join(folder, `${name}.wasm.gz`)));
  await library.Parser.init({ wasmBinary: readWasm("runtime") });
  return { library, readWasm };
});

async function loadParser(grammar: string): Promise<Parser> {
  const { library, readWasm } = await loadRuntime();
  return new library.Parser().setLanguage(await library.Language.load(readWasm(grammar)));
}

const parsers = new Map<string, Promise<Parser>>();
let lastLoad: Promise<unknown> = Promise.resolve();

function parserFor({ grammar }: Language): Promise<Parser> {
  let parser = parsers.get(grammar);
  if (!parser) {
    // Grammars are linked into one WASM module, which fails if two load at the same time.
    parser = lastLoad.then(() => loadNative(`The ${grammar} grammar`, () => loadParser(grammar)));
    lastLoad = parser.catch(() => {});
    parsers.set(grammar, parser);
  }
  return parser;
}

export function loadGrammars(): Promise<unknown> {
  return Promise.all(LANGUAGES.map(parserFor));
}

/** Parses a file, gives its tree to `read`, and frees the tree. */
export async function withSyntaxTree<T>(
  path: string,
  text: string,
  read: (tree: SyntaxTree) => T,
): Promise<T | Unparsed> {
  const language = languageOf(path, text);
  if (!language) return { unparsed: "there is no grammar for its language" };
  if (text.length > MAX_CODE_LENGTH)
    return { unparsed: `it is over the ${count(MAX_CODE_LENGTH, "character")} that are parsed` };
  const parser = await parserFor(language);
  const deadline = performance.now() + MAX_PARSE_SECONDS * 1000;
  // Core counts a lone CR as a line end, and the grammars do not.
  const tree = parser.parse(text.replace(/\r(?!\n)/g, "\n"), null, {
    progressCallback: () => performance.now() > deadline,
  });
  if (!tree) {
    parser.reset();
    return { unparsed: `it did not parse within ${MAX_PARSE_SECONDS} seconds` };
  }
  try {
    return read({ root: tree.rootNode, text, language });
  } catch (error) {
    if (error instanceof TooComplex) return { unparsed: error.message };
    throw error;
  } finally {
    tree.delete();
  }
}
