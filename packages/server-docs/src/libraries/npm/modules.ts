import { isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { parse } from "@babel/parser";
import type { Identifier, Node, Statement, StringLiteral } from "@babel/types";
import type { LibraryFiles } from "../files.ts";
import { declarationsFor, entryOf } from "./entries.ts";
import { splitSpecifier, tryInstalled, typesPackageOf } from "./locate.ts";

export interface Module {
  root: string;
  file: string;
  source: string;
}

/** A statement, with any `export` and comment before it, and what it declares. */
export interface Declaration {
  name: string;
  statement: Statement;
  node: Node;
  scope: Scope;
}

/** What a name stands for: declarations that merge, or a whole module. */
export type Meaning = Declaration[] | Scope;
type Lookup = () => Meaning | undefined;

const MAX_FILES = 5000;

export const nameOf = (node: Identifier | StringLiteral) =>
  node.type === "Identifier" ? node.name : node.value;

/** The parts of a name such as `a.b.C`, or none for any other expression. */
export function dottedName(node: Node | null | undefined): string[] {
  if (node?.type === "Identifier") return [node.name];
  if (node?.type === "TSQualifiedName") return [...dottedName(node.left), node.right.name];
  return node?.type === "MemberExpression" ? [...dottedName(node.object), ...dottedName(node.property)] : [];
}

function declaredNames(node: Node): string[] {
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(declaredNames);
  const id = "id" in node ? node.id : undefined;
  return id?.type === "Identifier" ? [id.name] : [];
}

/** The names in one file, namespace or `declare module` block. Imports are followed only when asked for. */
export class Scope {
  readonly module: Module;
  readonly locals = new Map<string, Declaration[]>();
  /** `declare module "name" { … }` blocks. */
  readonly ambient: [name: string, scope: Scope][] = [];
  /** The name in `export = name`. */
  assigned: string | undefined;
  readonly #modules: Modules;
  readonly #parent: Scope | undefined;
  readonly #imports = new Map<string, Lookup>();
  readonly #exports = new Map<string, Lookup>();
  readonly #stars: string[] = [];
  readonly #inner = new Map<Node, Scope>();
  readonly #resolving = new Set<string>();
  #all: Map<string, Lookup> | undefined;

  constructor(statements: readonly Statement[], module: Module, modules: Modules, parent?: Scope) {
    this.module = module;
    this.#modules = modules;
    this.#parent = parent;
    for (const statement of statements) this.#add(statement);
    // A block with no export list, and a file with no export at all, export all that they declare.
    const listed = statements.some((one) => one.type === "ExportNamedDeclaration" && !one.declaration);
    if (this.assigned || listed || (!parent && this.#exports.size + this.#stars.length > 0)) return;
    for (const name of this.locals.keys()) this.#exports.set(name, () => this.meaningOf(name));
  }

  meaningOf(name: string): Meaning | undefined {
    if (this.#resolving.has(name)) return undefined;
    this.#resolving.add(name);
    const meaning =
      this.locals.get(name) ??
      this.#imports.get(name)?.() ??
      this.#parent?.meaningOf(name) ??
      this.#global(name);
    this.#resolving.delete(name);
    return meaning;
  }

  /** What a `declare global` block here declares. */
  #global(name: string): Meaning | undefined {
    return namespacesOf(this.locals.get("global") ?? [])
      .map(({ locals }) => locals.get(name))
      .find(Boolean);
  }

  exports(): Map<string, Lookup> {
    if (this.#all) return this.#all;
    const all = new Map(this.#exports);
    this.#all = all;
    const assigned = this.assigned === undefined ? undefined : this.meaningOf(this.assigned);
    if (Array.isArray(assigned)) all.set("default", () => assigned);
    const starred = this.#stars.map((specifier) => this.#modules.load(specifier, this.module));
    for (const scope of [...(assigned ? namespacesOf(assigned) : []), ...starred]) {
      for (const [name, lookup] of scope?.exports() ?? [])
        if (name !== "default" && !all.has(name)) all.set(name, lookup);
    }
    return all;
  }

  /** The inside of a namespace that is declared here. */
  inside(node: Node): Scope | undefined {
    if (node.type !== "TSModuleDeclaration" || !node.body) return undefined;
    const statements = node.body.type === "TSModuleBlock" ? node.body.body : [node.body];
    const scope = this.#inner.get(node) ?? new Scope(statements, this.module, this.#modules, this);
    this.#inner.set(node, scope);
    return scope;
  }

  /** What a name such as `core.Response` stands for. With `specifier`, it is looked up in that module. */
  resolve([first, ...rest]: readonly string[], specifier?: string): Meaning | undefined {
    const step = (meaning: Meaning | undefined, name: string) =>
      namespacesOf(meaning ?? [])
        .map((scope) => scope.exports().get(name)?.())
        .find(Boolean);
    if (specifier === undefined) return first ? rest.reduce(step, this.meaningOf(first)) : undefined;
    return (first ? [first, ...rest] : []).reduce(step, this.#modules.load(specifier, this.module));
  }

  #from(specifier: string, name?: string): Lookup {
    let following = false;
    return () => {
      if (following) return undefined;
      following = true;
      const scope = this.#modules.load(specifier, this.module);
      // With `export =`, the module is whatever was assigned.
      const whole = scope?.assigned ? (scope.meaningOf(scope.assigned) ?? scope) : scope;
      const meaning =
        name === undefined
          ? whole
          : (scope?.exports().get(name)?.() ?? (name === "default" ? scope : undefined));
      following = false;
      return meaning;
    };
  }

  #aliased(target: Node): Lookup {
    if (target.type === "TSExternalModuleReference") return this.#from(target.expression.value);
    return () => this.resolve(dottedName(target));
  }

  #declare(statement: Statement, node: Node, names = declaredNames(node)): string[] {
    for (const name of names)
      this.locals.set(name, [...(this.locals.get(name) ?? []), { name, statement, node, scope: this }]);
    return names;
  }

  #add(statement: Statement): void {
    const exportLocal = (exported: string, local: string) =>
      this.#exports.set(exported, () => this.meaningOf(local));
    switch (statement.type) {
      case "ImportDeclaration":
        for (const item of statement.specifiers) {
          const name = item.type === "ImportSpecifier" ? nameOf(item.imported) : "default";
          const whole = item.type === "ImportNamespaceSpecifier";
          this.#imports.set(item.local.name, this.#from(statement.source.value, whole ? undefined : name));
        }
        break;
      case "TSImportEqualsDeclaration":
        this.#imports.set(statement.id.name, this.#aliased(statement.moduleReference));
        if (statement.isExport) exportLocal(statement.id.name, statement.id.name);
        break;
      case "ExportAllDeclaration":
        this.#stars.push(statement.source.value);
        break;
      case "ExportNamedDeclaration":
        if (statement.declaration)
          for (const name of this.#declare(statement, statement.declaration)) exportLocal(name, name);
        for (const item of statement.specifiers) {
          const local = item.type === "ExportSpecifier" ? nameOf(item.local) : undefined;
          if (statement.source)
            this.#exports.set(nameOf(item.exported), this.#from(statement.source.value, local));
          else if (local) exportLocal(nameOf(item.exported), local);
        }
        break;
      case "ExportDefaultDeclaration": {
        const { declaration } = statement;
        const name =
          declaration.type === "Identifier" ? declaration.name : (declaredNames(declaration)[0] ?? "default");
        if (declaration.type !== "Identifier") this.#declare(statement, declaration, [name]);
        exportLocal("default", name);
        break;
      }
      case "TSExportAssignment":
        if (statement.expression.type === "Identifier") this.assigned = statement.expression.name;
        break;
      default: {
        const isBlock = statement.type === "TSModuleDeclaration" && statement.id.type === "StringLiteral";
        const block = isBlock && this.inside(statement);
        if (block) this.ambient.push([nameOf(statement.id), block]);
        else this.#declare(statement, statement);
      }
    }
  }
}

export function namespacesOf(meaning: Meaning): Scope[] {
  return Array.isArray(meaning) ? meaning.flatMap(({ node, scope }) => scope.inside(node) ?? []) : [meaning];
}

/** Parses declaration files, each once. */
export class Modules {
  /** Files that could not be read or parsed. */
  readonly failed: string[] = [];
  readonly #scopes = new Map<string, Scope | undefined>();
  readonly #packages = new Map<string, Scope | undefined>();
  readonly #files: LibraryFiles;

  constructor(files: LibraryFiles) {
    this.#files = files;
  }

  open(root: string, file: string): Scope | undefined {
    if (this.#scopes.has(file)) return this.#scopes.get(file);
    let scope: Scope | undefined;
    try {
      if (this.#scopes.size >= MAX_FILES) throw new RangeError("Too many files");
      const source = this.#files.read(root, file);
      const { program } = parse(source, {
        sourceType: "module",
        errorRecovery: true,
        plugins: [
          ["typescript", { dts: /\.d\.[cm]?ts$/.test(file) }],
          "decorators-legacy",
          "decoratorAutoAccessors",
        ],
      });
      scope = new Scope(program.body, { root, file, source }, this);
    } catch {
      this.failed.push(file);
    }
    this.#scopes.set(file, scope);
    return scope;
  }

  load(specifier: string, from: Module): Scope | undefined {
    if (specifier.startsWith(".")) {
      const file = declarationsFor(resolve(dirname(from.file), specifier));
      return file ? this.open(from.root, file) : undefined;
    }
    const key = `${from.root} ${specifier}`;
    if (!this.#packages.has(key)) this.#packages.set(key, this.#loadPackage(specifier, from));
    return this.#packages.get(key);
  }

  #loadPackage(specifier: string, from: Module): Scope | undefined {
    if (isBuiltin(specifier)) {
      const name = specifier.replace(/^node:/, "");
      const types = tryInstalled("@types/node", from.root, this.#files);
      // `path/posix` is declared in the file of `path`.
      const file =
        types && [name, dirname(name)].map((stem) => declarationsFor(join(types.root, stem))).find(Boolean);
      const blocks = file ? this.open(types.root, file)?.ambient : undefined;
      // One of `fs` and `node:fs` only passes on the other's names.
      return blocks?.find(([id, block]) => id.replace(/^node:/, "") === name && block.locals.size > 0)?.[1];
    }
    const { name, path = "" } = splitSpecifier(specifier) ?? {};
    for (const candidate of name ? [name, typesPackageOf(name)] : []) {
      const library = tryInstalled(candidate, from.root, this.#files);
      const file = library && entryOf(library, path);
      const scope = file ? this.open(library.root, file) : undefined;
      if (scope) return scope.ambient.find(([id]) => id === specifier)?.[1] ?? scope;
    }
    return undefined;
  }
}
