import { join, posix } from "node:path";
import { clip } from "@ferrule/core";
import type { CodeSymbol } from "@ferrule/core/code";
import { type SyntaxNode, type SyntaxTree, symbolsIn, withSyntaxTree } from "@ferrule/core/internal/code";
import type { ParsedDocument } from "../../formats/document.ts";
import { namesIn } from "../ecosystem.ts";
import type { LibraryFiles } from "../files.ts";
import { type ApiSymbol, commented, merged, writeApi } from "../writer.ts";

/** One package of a module. */
export interface GoSource {
  root: string;
  module: string;
  folder: string;
}

interface GoFile {
  packageName: string;
  doc: string;
  symbols: ApiSymbol[];
  /** Each with the name of its receiver's type. */
  methods: [string, ApiSymbol][];
}

const MAX_VALUE = 300;
const isExported = (name: string) => /^\p{Lu}/u.test(name);
const field = (node: SyntaxNode, name: string) => node.childForFieldName(name);

/** The comment that ends on the line above a node. */
function commentAbove(node: SyntaxNode | null | undefined): string {
  const above = node?.previousNamedSibling;
  const touches = above?.type === "comment" && above.endPosition.row + 1 === node?.startPosition.row;
  return touches ? `${commentAbove(above)}${above.text}\n` : "";
}

function textOf({ kind, signature, doc }: CodeSymbol, node: SyntaxNode): string {
  const next = node.nextNamedSibling;
  const beside =
    next?.type === "comment" && next.startPosition.row === node.endPosition.row ? ` ${next.text}` : "";
  // In a list such as `const (…)`, the keyword and often the comment stand above the list.
  const keyword = /^(const|var|type)_/.exec(node.type)?.[1];
  const isListed = keyword && !signature.startsWith(`${keyword} `);
  const list = node.parent?.type.endsWith("_list") ? node.parent.parent : node.parent;
  const comment = commented(doc, "//") || (isListed ? commentAbove(list) : "");
  return `${comment}${isListed ? `${keyword} ` : ""}${kind === "variable" ? clip(signature, MAX_VALUE) : signature}${beside}`;
}

/** The types whose fields and methods a definition has too, as they are written. */
function embeddedIn(node: SyntaxNode): string[] {
  const type = field(node, "type");
  if (node.type === "type_alias" || node.type === "var_spec") return type ? [type.text] : [];
  const parts = type?.type === "struct_type" ? type.firstNamedChild?.namedChildren : type?.namedChildren;
  return (node.type === "type_spec" ? (parts ?? []) : [])
    .filter(
      (part) => part.type === "type_elem" || (part.type === "field_declaration" && !field(part, "name")),
    )
    .map((part) => part.text.replace(/\s*`.*/s, ""));
}

function readFile(
  tree: SyntaxTree,
  findType: (importPath: string | undefined, name: string) => Promise<ApiSymbol | undefined>,
): GoFile {
  const clause = tree.root.namedChildren.find(({ type }) => type === "package_clause");
  const imports = new Map(
    tree.root.descendantsOfType("import_spec").map((spec) => {
      const path = field(spec, "path")?.text.slice(1, -1) ?? "";
      return [field(spec, "name")?.text ?? posix.basename(path), path];
    }),
  );
  const findAll = async (types: readonly string[]) => {
    const found: ApiSymbol[] = [];
    for (const type of types) {
      const [, qualifier, name] = /^\*?(?:(\w+)\.)?(\w+)(?:\[.*)?$/s.exec(type) ?? [];
      const symbol = name && (await findType(qualifier && (imports.get(qualifier) ?? qualifier), name));
      if (symbol) found.push(symbol);
    }
    return found;
  };
  const file: GoFile = {
    packageName: clause?.lastChild?.text ?? "",
    doc: commentAbove(clause),
    symbols: [],
    methods: [],
  };
  const owners = new Map<CodeSymbol, ApiSymbol>();
  symbolsIn(tree, (symbol, node) => {
    const { name, parent, qualifiedName, local, kind } = symbol;
    if (local || ((parent || kind === "method") && !isExported(name))) return;
    const embedded = embeddedIn(node);
    const embeds =
      node.type === "type_spec" ? embedded.map((type) => `\n    ${type} // embedded`).join("") : "";
    const api = { name, text: textOf(symbol, node) + embeds, members: [], bases: () => findAll(embedded) };
    owners.set(symbol, api);
    if (parent) owners.get(parent)?.members.push(api);
    else if (kind === "method") file.methods.push([qualifiedName.split(".")[0] as string, api]);
    else file.symbols.push(api);
  });
  return file;
}

/** Parses a module's packages, each once. */
class Packages {
  unread = 0;
  readonly #files: LibraryFiles;
  readonly #loaded = new Map<string, { doc: string; symbols: Map<string, ApiSymbol> }>();

  constructor(files: LibraryFiles) {
    this.#files = files;
  }

  async load(source: GoSource) {
    const { root, module, folder } = source;
    const known = this.#loaded.get(join(root, folder));
    if (known) return known;
    const findType = async (importPath: string | undefined, name: string): Promise<ApiSymbol | undefined> => {
      if (importPath && !`${importPath}/`.startsWith(`${module}/`)) return undefined;
      const other = importPath ? importPath.slice(module.length + 1) : folder;
      return (await this.load({ ...source, folder: other })).symbols.get(name);
    };
    const all: GoFile[] = [];
    for (const name of namesIn(join(root, folder)).filter((one) => /^[^_.].*(?<!_test)\.go$/.test(one))) {
      const text = this.#files.tryRead(root, join(folder, name));
      if (text && /^\/\/(?:go:| \+)build ignore\b/m.test(text)) continue;
      const file =
        text !== undefined && (await withSyntaxTree(name, text, (tree) => readFile(tree, findType)));
      if (!file || "unparsed" in file) this.unread++;
      else if (file.packageName !== "main") all.push(file);
    }
    const symbols = merged(all.flatMap((file) => file.symbols));
    for (const [owner, method] of all.flatMap(({ methods }) => methods))
      symbols.get(owner)?.members.push(method);
    const loaded = { doc: all.find(({ doc }) => /^\W*Package /.test(doc))?.doc ?? "", symbols };
    this.#loaded.set(join(root, folder), loaded);
    return loaded;
  }
}

export async function loadReference(source: GoSource, files: LibraryFiles): Promise<ParsedDocument> {
  const packages = files.keep(Packages);
  const { doc, symbols } = await packages.load(source);
  const exports = [...symbols].filter(([name]) => isExported(name));
  return writeApi({
    title: posix.join(source.module, source.folder),
    doc,
    exports,
    comment: "//",
    unread: () => packages.unread,
  });
}
