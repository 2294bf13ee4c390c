// One row a language. A grammar comes from the package `tree-sitter-<grammar>`, unless the row names another.

export type SymbolKind =
  | "class"
  | "interface"
  | "struct"
  | "enum"
  | "type"
  | "module"
  /** Rust's `impl` block, which has the name of its type. */
  | "impl"
  | "function"
  | "method"
  | "macro"
  | "variable"
  | "field";

export interface Language {
  name: string;
  grammar: string;
  package?: string;
  extensions: readonly string[];
  /** The types of the nodes that define a name. */
  symbols: Readonly<Record<string, SymbolKind>>;
  /** Anonymous functions. Variables inside one are local. */
  closures?: readonly string[];
  /** Nodes that belong to the definition after them, as comments do. */
  decorators?: readonly string[];
  /** What starts a line comment. */
  comment: "//" | "#";
  /** How the language names other files. */
  imports?: "javascript" | "python" | "go" | "rust" | "java" | "c" | "ruby" | "php";
}

function kinds(types: Partial<Record<SymbolKind, string>>): Record<string, SymbolKind> {
  return Object.fromEntries(
    Object.entries(types).flatMap(([kind, list]) =>
      list.split(" ").map((type) => [type, kind as SymbolKind]),
    ),
  );
}

const JAVASCRIPT = {
  symbols: kinds({
    class: "class_declaration class",
    function: "function_declaration generator_function_declaration",
    method: "method_definition",
    variable: "variable_declarator assignment_expression export_statement",
    field: "field_definition pair",
  }),
  closures: ["arrow_function", "function_expression", "generator_function"],
  decorators: ["decorator"],
  comment: "//",
  imports: "javascript",
} as const;

const TYPESCRIPT = {
  ...JAVASCRIPT,
  package: "tree-sitter-typescript",
  symbols: {
    ...JAVASCRIPT.symbols,
    ...kinds({
      class: "abstract_class_declaration",
      interface: "interface_declaration",
      enum: "enum_declaration",
      type: "type_alias_declaration",
      module: "internal_module module",
      function: "function_signature",
      method: "method_signature abstract_method_signature",
      field: "public_field_definition property_signature enum_assignment",
    }),
  },
};

const C = {
  symbols: kinds({
    struct: "struct_specifier union_specifier",
    enum: "enum_specifier",
    type: "type_definition",
    function: "function_definition",
    macro: "preproc_def preproc_function_def",
    variable: "declaration",
    field: "field_declaration enumerator",
  }),
  comment: "//",
  imports: "c",
} as const;

const CPP: Language = {
  ...C,
  name: "C++",
  grammar: "cpp",
  extensions: ["cc", "cpp", "cxx", "c++", "hh", "hpp", "hxx", "h++", "ipp", "tcc"],
  symbols: {
    ...C.symbols,
    ...kinds({
      class: "class_specifier",
      type: "alias_declaration concept_definition",
      module: "namespace_definition",
    }),
  },
  closures: ["lambda_expression"],
};

export const LANGUAGES: readonly Language[] = [
  { ...TYPESCRIPT, name: "TypeScript", grammar: "typescript", extensions: ["ts", "mts", "cts"] },
  { ...TYPESCRIPT, name: "TypeScript", grammar: "tsx", extensions: ["tsx"] },
  { ...JAVASCRIPT, name: "JavaScript", grammar: "javascript", extensions: ["js", "mjs", "cjs", "jsx"] },
  {
    name: "Python",
    grammar: "python",
    extensions: ["py", "pyi", "pyw"],
    symbols: kinds({
      class: "class_definition",
      type: "type_alias_statement",
      function: "function_definition",
      variable: "assignment",
    }),
    decorators: ["decorator"],
    comment: "#",
    imports: "python",
  },
  {
    name: "Go",
    grammar: "go",
    extensions: ["go"],
    symbols: kinds({
      type: "type_spec type_alias",
      function: "function_declaration",
      method: "method_declaration method_elem",
      variable: "const_spec var_spec",
      field: "field_declaration",
    }),
    closures: ["func_literal"],
    comment: "//",
    imports: "go",
  },
  {
    name: "Rust",
    grammar: "rust",
    extensions: ["rs"],
    symbols: kinds({
      interface: "trait_item",
      struct: "struct_item union_item",
      enum: "enum_item",
      type: "type_item associated_type",
      module: "mod_item",
      impl: "impl_item",
      function: "function_item function_signature_item",
      macro: "macro_definition",
      variable: "const_item static_item",
      field: "field_declaration enum_variant",
    }),
    closures: ["closure_expression"],
    decorators: ["attribute_item"],
    comment: "//",
    imports: "rust",
  },
  {
    name: "Java",
    grammar: "java",
    extensions: ["java"],
    symbols: kinds({
      class: "class_declaration record_declaration",
      interface: "interface_declaration annotation_type_declaration",
      enum: "enum_declaration",
      method:
        "method_declaration constructor_declaration compact_constructor_declaration annotation_type_element_declaration",
      field: "field_declaration constant_declaration enum_constant",
    }),
    closures: ["lambda_expression"],
    decorators: ["annotation", "marker_annotation"],
    comment: "//",
    imports: "java",
  },
  {
    name: "C#",
    grammar: "c_sharp",
    package: "tree-sitter-c-sharp",
    extensions: ["cs"],
    symbols: kinds({
      class: "class_declaration record_declaration",
      interface: "interface_declaration",
      struct: "struct_declaration",
      enum: "enum_declaration",
      type: "delegate_declaration",
      module: "namespace_declaration",
      function: "local_function_statement",
      method: "method_declaration constructor_declaration property_declaration event_declaration",
      field: "field_declaration event_field_declaration enum_member_declaration",
    }),
    closures: ["lambda_expression"],
    decorators: ["attribute_list"],
    comment: "//",
  },
  { ...C, name: "C", grammar: "c", extensions: ["c", "h"] },
  CPP,
  {
    name: "Ruby",
    grammar: "ruby",
    extensions: ["rb", "rake", "gemspec"],
    symbols: kinds({
      class: "class",
      module: "module",
      function: "method singleton_method",
      variable: "assignment",
    }),
    closures: ["do_block", "block"],
    comment: "#",
    imports: "ruby",
  },
  {
    name: "PHP",
    grammar: "php",
    extensions: ["php"],
    symbols: kinds({
      class: "class_declaration trait_declaration",
      interface: "interface_declaration",
      enum: "enum_declaration",
      function: "function_definition",
      method: "method_declaration",
      variable: "const_element",
      field: "property_element enum_case",
    }),
    closures: ["anonymous_function", "arrow_function"],
    decorators: ["attribute_list"],
    comment: "//",
    imports: "php",
  },
];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((row) => row.extensions.map((name) => [name, row] as const)));
const CPP_ONLY = /^[ \t\ufeff]*(?:template ?<|namespace\b[\w :]*(?:\{|\r?$)|class \w|(?:public|private):)/m;

/** Picks a language by a file's extension. The text tells a C++ header from a C one. */
export function languageOf(path: string, text = ""): Language | undefined {
  const extension = /\.([\w+]+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
  return extension === "h" && CPP_ONLY.test(text) ? CPP : BY_EXTENSION.get(extension);
}

/** Whether there is a grammar for this file. */
export function isCode(path: string): boolean {
  return languageOf(path) !== undefined;
}
