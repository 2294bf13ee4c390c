import { posix } from "node:path";
import { type Language, languageOf } from "./languages.ts";
import { type SyntaxNode, withSyntaxTree } from "./parser.ts";

export interface Import {
  /** What is imported, as the file writes it. */
  specifier: string;
  line: number;
  /** The paths that it may mean, built from the importing file's path. For Go, these are folders. */
  candidates: string[];
}

interface ImportSyntax {
  types: string[];
  /** Without parsing, finds at least all the text of the specifiers that have candidates. */
  rough: RegExp;
  /** Gives the specifiers in a node of one of these types. */
  read(node: SyntaxNode): (string | undefined)[];
  candidates(specifier: string, path: string): string[];
}

const field = (node: SyntaxNode, name: string) => node.childForFieldName(name);

/** The value of a string literal that has nothing computed in it. */
function literal(node: SyntaxNode | null | undefined): string | undefined {
  return node?.type.includes("string") ? /^["'`]([^"'`{\n]+)["'`]$/.exec(node.text)?.[1] : undefined;
}

const beside = (path: string, names: string[]) => names.map((name) => posix.join(posix.dirname(path), name));

/** Joins names to each folder above a file, since any of them may be a root for imports. */
function fromAnyRoot(path: string, names: string[]): string[] {
  const folder = posix.dirname(path);
  const isTop = folder === "." || folder === posix.dirname(folder);
  return [...beside(path, names), ...(isTop ? [] : fromAnyRoot(folder, names))];
}

const SCRIPT_ENDINGS = [".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".json"];

const SYNTAX: Record<NonNullable<Language["imports"]>, ImportSyntax> = {
  javascript: {
    types: ["import_statement", "export_statement", "import_require_clause", "call_expression"],
    rough: /["'`]\.\.?(?:\/[^"'`\n]*|["'`])/g,
    read(node) {
      if (node.type !== "call_expression") return [literal(field(node, "source"))];
      const callee = node.firstChild;
      const isImport =
        callee?.type === "import" || (callee?.type === "identifier" && callee.text === "require");
      return isImport ? [literal(field(node, "arguments")?.firstNamedChild)] : [];
    },
    candidates(specifier, path) {
      if (!/^\.\.?(?:\/|$)/.test(specifier)) return [];
      const name = specifier.replace(/\?.*/, "");
      // TypeScript's sources are imported by the names of their output.
      const sources = ["$1ts", "$1tsx", "d.$1ts"].map((ending) =>
        name.replace(/(?<=\.)([cm]?)jsx?$/, ending),
      );
      const completed = SCRIPT_ENDINGS.flatMap((ending) => [name + ending, `${name}/index${ending}`]);
      return beside(path, [...(/\.\w+$/.test(name) ? sources.concat(name) : []), ...completed]);
    },
  },
  python: {
    types: ["import_statement", "import_from_statement"],
    rough:
      /\b(?:from[\s\\.][^\n]{0,300}?(?:\\\s+.{0,300}?)?)?import\b(?:[\s\\]*\((?:#.*|[^)])*|(?:\\\s+|.)*)/g,
    read(node) {
      const names = node.childrenForFieldName("name").map((name) => (field(name, "name") ?? name).text);
      const from = field(node, "module_name")?.text;
      // An imported name may be a module too.
      return from ? [from, ...names.map((name) => `${from}${from.endsWith(".") ? "" : "."}${name}`)] : names;
    },
    candidates(specifier, path) {
      const dots = specifier.search(/[^.]|$/);
      const name = "../".repeat(Math.max(0, dots - 1)) + specifier.slice(dots).replaceAll(".", "/");
      const files = dots < specifier.length ? [`${name}.py`, `${name}.pyi`] : [];
      files.push(posix.join(name, "__init__.py"));
      return dots > 0
        ? beside(path, files)
        : fromAnyRoot(path, [...files, ...files.map((file) => `src/${file}`)]);
    },
  },
  go: {
    types: ["import_spec"],
    rough: /\bimport\b\s*(?:\((?:\/[/*].*|[^)])*|.*)/g,
    read: (node) => [literal(field(node, "path"))],
    // The module's own name is some first part of the path.
    candidates: (specifier, path) =>
      fromAnyRoot(
        path,
        [...specifier.matchAll(/\//g)].map(({ index }) => specifier.slice(index + 1)),
      ),
  },
  rust: {
    types: ["mod_item"],
    rough: /\bmod\s+.*/g,
    read: (node) => (field(node, "body") ? [] : [field(node, "name")?.text]),
    candidates(name, path) {
      const files = [`${name}.rs`, `${name}/mod.rs`];
      return beside(path, [...files, ...files.map((file) => `${posix.basename(path, ".rs")}/${file}`)]);
    },
  },
  java: {
    types: ["import_declaration"],
    rough: /\bimport\s[^;]*/g,
    read: (node) => [node.firstNamedChild?.text],
    // What follows the first capitalized name is inside that class.
    candidates: (name, path) =>
      fromAnyRoot(path, [`${name.replace(/(\.[A-Z]\w*)\..*/, "$1").replaceAll(".", "/")}.java`]),
  },
  c: {
    types: ["preproc_include"],
    rough: /\binclude\b[\s\\]*.*/g,
    read: (node) => [/^["<](.+)[">]$/.exec(field(node, "path")?.text ?? "")?.[1]],
    candidates: (name, path) => fromAnyRoot(path, [name, `include/${name}`]),
  },
  ruby: {
    types: ["call"],
    rough: /\brequire\w*[\s(\\]*.*/g,
    read(node) {
      const method = field(node, "method")?.text;
      const name = method?.startsWith("require") && literal(field(node, "arguments")?.firstNamedChild);
      return name ? [method === "require_relative" && !name.startsWith(".") ? `./${name}` : name] : [];
    },
    candidates(name, path) {
      const file = name.replace(/(?:\.rb)?$/, ".rb");
      return name.startsWith(".") ? beside(path, [file]) : fromAnyRoot(path, [`lib/${file}`]);
    },
  },
  php: {
    types: ["require_expression", "require_once_expression", "include_expression", "include_once_expression"],
    rough: /\b(?:require|include)[^;]*/gi,
    read: (node) => [/^\w+[\s(]*(?:__DIR__\s*\.\s*["']\/|["'])([^"'$]+)["'][\s)]*$/.exec(node.text)?.[1]],
    candidates: (name, path) => beside(path, [name]),
  },
};

/** The parts of a file that may be imports, a line or more each. This is far quicker than parsing. */
export function importText(path: string, text: string): string {
  const syntax = languageOf(path, text)?.imports;
  return (syntax && text.match(SYNTAX[syntax].rough)?.join("\n")) ?? "";
}

/** Lists the files and modules that a file imports. A file that cannot be parsed has none. */
export async function importsOf(path: string, text: string): Promise<Import[]> {
  const imports = await withSyntaxTree(path, text, ({ root, language }) => {
    if (!language.imports) return [];
    const { types, read, candidates } = SYNTAX[language.imports];
    return root.descendantsOfType(types).flatMap((node) =>
      read(node).flatMap((specifier) => {
        if (!specifier) return [];
        return {
          specifier,
          line: node.startPosition.row + 1,
          candidates: [...new Set(candidates(specifier, path))],
        };
      }),
    );
  });
  return "unparsed" in imports ? [] : imports;
}
