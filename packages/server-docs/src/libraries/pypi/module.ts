// Reads what one Python file defines and imports.
import type { CodeSymbol } from "@ferrule/core/code";
import { docstring, type SyntaxNode, type SyntaxTree, symbolsIn } from "@ferrule/core/internal/code";
import { type ApiSymbol, commented, merged } from "../writer.ts";

/** A name that stands for something in another module, or without `name` for that module. */
export interface Imported {
  module: string;
  name?: string;
  /** It is written `a as a`, which marks it as exported. */
  isMarked?: boolean;
}

export interface PythonModule {
  name: string;
  isPackage: boolean;
  doc: string;
  definitions: Map<string, ApiSymbol>;
  /** What its `.pyi` stub declares, for the names that the source does not explain. */
  fromStub?: Map<string, ApiSymbol>;
  /** A later one is the fallback of an earlier one. */
  imports: Map<string, Imported[]>;
  /** Names that are only another name for something, as in `a = b.c`. */
  aliases: Map<string, string>;
  /** The modules of `from a import *`. */
  stars: string[];
  /** The names in `__all__`, if it is a plain list. */
  all: string[] | undefined;
}

const MAX_VALUE = 300;
const field = (node: SyntaxNode, name: string) => node.childForFieldName(name);
const quoted = (doc: string) => (doc.includes("\n") ? `"""${doc}\n"""` : `"""${doc}"""`);
export const isPublic = (name: string) => !name.startsWith("_") || /^__\w+__$/.test(name);

function textOf(
  { kind, signature, doc, decoratorsStart, declarationStart }: CodeSymbol,
  node: SyntaxNode,
  source: string,
): string {
  if (kind === "variable" || kind === "field" || kind === "type") {
    // Sphinx takes a string after an assignment as its docstring.
    const next = node.parent?.nextNamedSibling;
    const after = next?.firstChild?.type === "string" ? `\n${next.text}` : "";
    const short = signature.length > MAX_VALUE ? `${signature.slice(0, MAX_VALUE)}…` : signature;
    return commented(doc.replace(/^: ?/gm, ""), "#") + short + after;
  }
  const decorators = source.slice(decoratorsStart, declarationStart).replace(/\n[ \t]+/g, "\n");
  const own = docstring(field(node, "body"));
  const above = own === undefined ? commented(doc, "#") : "";
  return `${above}${decorators}${signature}:${own ? `\n${quoted(own).replace(/^(?=.)/gm, "    ")}` : " ..."}`;
}

/** The attributes that a constructor gives its object. */
function attributesIn(constructorNode: SyntaxNode): ApiSymbol[] {
  return constructorNode.descendantsOfType("assignment").flatMap((assignment) => {
    const name = /^self\.([a-zA-Z]\w*)$/.exec(field(assignment, "left")?.text ?? "")?.[1];
    const above = assignment.parent?.previousNamedSibling;
    const comment = above?.type === "comment" ? `${above.text}\n` : "";
    return name
      ? [{ name, text: comment + assignment.text.replace(/\s+/g, " ").slice(0, MAX_VALUE), members: [] }]
      : [];
  });
}

/** The dotted names of the classes whose members a definition has: its bases, or the class it is an instance of. */
function baseNames(node: SyntaxNode): string[] {
  const value = field(node, "right");
  const instanceOf = field(node, "type") ?? (value?.type === "call" ? field(value, "function") : null);
  const types = field(node, "superclasses")?.namedChildren ?? (instanceOf ? [instanceOf] : []);
  return types.flatMap(({ text }) => /^["']?([\w.]+)["']?(?:\[.*)?$/s.exec(text)?.[1] ?? []);
}

function readImports(root: SyntaxNode, module: PythonModule): void {
  const add = (local: string, imported: Imported) =>
    module.imports.set(local, [...(module.imports.get(local) ?? []), imported]);
  for (const statement of root.descendantsOfType(["import_statement", "import_from_statement"])) {
    let outer = statement.parent;
    while (outer && !/^(?:function|class)_definition$/.test(outer.type)) outer = outer.parent;
    // A module's `__getattr__` imports its names at first use.
    if (outer && field(outer, "name")?.text !== "__getattr__") continue;
    const [, dots = "", rest = ""] = /^(\.*)(.*)$/.exec(field(statement, "module_name")?.text ?? "") ?? [];
    const parts = module.name.split(".");
    const above = dots ? parts.slice(0, parts.length - dots.length + (module.isPackage ? 1 : 0)) : [];
    const from = [...above, rest].filter(Boolean).join(".");
    if (statement.namedChildren.some(({ type }) => type === "wildcard_import")) module.stars.push(from);
    for (const item of statement.childrenForFieldName("name")) {
      const [name, alias] = [(field(item, "name") ?? item).text, field(item, "alias")?.text];
      const top = name.split(".")[0] as string;
      if (statement.type === "import_from_statement")
        add(alias ?? name, { module: from, name, isMarked: alias === name });
      else add(alias ?? top, { module: alias ? name : top });
    }
  }
}

/** `findClasses` resolves dotted names in the module, once all of it is read. */
export function readModule(
  tree: SyntaxTree,
  name: string,
  isPackage: boolean,
  findClasses: (names: string[]) => Promise<ApiSymbol[]>,
): PythonModule {
  const doc = docstring(tree.root);
  const top: ApiSymbol[] = [];
  const aliases = new Map<string, string>();
  const classes = new Map<CodeSymbol, ApiSymbol>();
  const attributes: [ApiSymbol, ApiSymbol[]][] = [];
  symbolsIn(tree, (symbol, node) => {
    const owner = symbol.parent && classes.get(symbol.parent);
    if (symbol.local || (symbol.parent && !(owner && isPublic(symbol.name)))) return;
    const bases = baseNames(node);
    const api: ApiSymbol = { name: symbol.name, text: textOf(symbol, node, tree.text), members: [] };
    // Following the class of every attribute would copy most of a package into each module's reference.
    if (!owner || symbol.kind === "class") api.bases = () => findClasses(bases);
    if (symbol.kind === "class") classes.set(symbol, api);
    if (owner && symbol.name === "__init__") attributes.push([owner, attributesIn(node)]);
    const value = field(node, "right");
    if (!owner && value && /^(?:identifier|attribute)$/.test(value.type))
      aliases.set(symbol.name, value.text);
    (owner?.members ?? top).push(api);
  });
  for (const [{ members }, found] of attributes)
    for (const one of found) if (!members.some((member) => member.name === one.name)) members.push(one);
  const lists = [...tree.text.matchAll(/^__all__\b(.*?=\s*[[(][^\])]*[\])]$)?/gm)].map(([, list]) => list);
  const isPlain =
    lists.length > 0 && lists.every((list) => list && !/\bfor\b.*\bin\b|\*/.test(list.replace(/#.*/g, "")));
  const module: PythonModule = {
    name,
    isPackage,
    doc: doc ? quoted(doc) : "",
    definitions: merged(top),
    imports: new Map(),
    aliases,
    stars: [],
    all: isPlain ? (lists.join().match(/(?<=["'])\w+(?=["'])/g) ?? []) : undefined,
  };
  readImports(tree.root, module);
  return module;
}
