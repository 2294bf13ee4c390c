// Reads one defining node: its names, its kind and where its body starts. The grammars share most field names.
import type { Language, SymbolKind } from "./languages.ts";
import type { SyntaxNode } from "./parser.ts";

export interface Definition {
  kind: SymbolKind;
  /** Several for `int a, b`. */
  names: SyntaxNode[];
  /** Owners that the definition itself names: a Go receiver, or `A` in `A::b` and `A.prototype.b`. */
  owners: string[];
  body: SyntaxNode | null;
}

const FUNCTION_VALUE = /^(?:arrow_function|function_expression|generator_function)$/;
const NAME =
  /(?:identifier|name|^constant|^default$|^operator|^setter|^string|^primitive_type|^operator_cast)$/;
const QUALIFIED = /^(?:qualified_identifier|scope_resolution|member_expression)$/;
const HOLDS_NAME = /declarator$|^(?:variable_declaration|template_function|template_type|type|generic_type)$/;
const TYPE_BODY_KINDS: Readonly<Record<string, SymbolKind>> = {
  struct_type: "struct",
  interface_type: "interface",
  class: "class",
};

const field = (node: SyntaxNode, name: string) => node.childForFieldName(name);

function nameNodes(node: SyntaxNode): SyntaxNode[] {
  // What is exported by default without a name of its own is called `default`.
  if (node.type === "export_statement") {
    const isNameless = (field(node, "value")?.type ?? "identifier") !== "identifier";
    return isNameless ? node.children.filter(({ type }) => type === "default") : [];
  }
  for (const name of ["name", "declarator", "left", "property", "key"]) {
    const found = node.childrenForFieldName(name).filter(({ isNamed }) => isNamed);
    if (found.length > 0) return found;
  }
  if (node.type === "const_element") return node.namedChildren.slice(0, 1);
  // C# keeps a field's names one level down.
  const variables = node.namedChildren.find(({ type }) => type === "variable_declaration");
  return variables?.namedChildren.filter(({ type }) => type === "variable_declarator") ?? [];
}

/** Goes down through C's declarators and qualified names to the plain name. */
function plainName(start: SyntaxNode) {
  const owners: string[] = [];
  let isFunction = false;
  let node: SyntaxNode | null = start;
  while (node) {
    const { type }: SyntaxNode = node;
    if (QUALIFIED.test(type)) {
      const owner = field(node, "scope") ?? field(node, "object");
      if (owner) owners.push(...owner.text.replace(/<.*/s, "").split(/::|\./));
      node = field(node, "name") ?? field(node, "property");
    } else if (HOLDS_NAME.test(type)) {
      // `int (*f)(void)` is a pointer, and `int *f(void)` a function.
      if (/^(?:function|pointer)_declarator$/.test(type)) isFunction = type === "function_declarator";
      node = field(node, "declarator") ?? field(node, "name") ?? node.firstNamedChild;
    } else return NAME.test(type) && !node.isMissing ? { node, owners, isFunction } : undefined;
  }
  return undefined;
}

/** The name in a type such as `&mut a::List<T>` or `*List[T]`. */
function typeName(type: SyntaxNode | null): SyntaxNode | null {
  if (!type || type.type === "type_identifier") return type;
  return typeName(field(type, "name") ?? field(type, "type") ?? type.lastNamedChild) ?? type;
}

/** Reads a node of one of the language's symbol types. Gives nothing if it only uses a name. */
export function readDefinition(
  node: SyntaxNode,
  tableKind: SymbolKind,
  language: Language,
  isLocal: boolean,
): Definition | undefined {
  const { type } = node;
  const isData = tableKind === "variable" || tableKind === "field";
  const value = isData ? (field(node, "value") ?? field(node, "right")) : null;
  const isFunctionValue = value !== null && FUNCTION_VALUE.test(value.type);
  if (isData && !isFunctionValue && (isLocal || type === "pair")) return undefined;
  let body = field(isFunctionValue || value?.type === "class" ? (value as SyntaxNode) : node, "body");
  if (type.endsWith("_specifier") && !body) return undefined;
  // In Rust, the data of a variant or a tuple struct is part of how it is written.
  if (type === "enum_variant" || body?.type === "ordered_field_declaration_list") body = null;
  if (tableKind === "impl") {
    const name = typeName(field(node, "type"));
    return name ? { kind: tableKind, names: [name], owners: [], body } : undefined;
  }

  const names = nameNodes(node).flatMap((name) => plainName(name) ?? []);
  const [first] = names;
  if (!first) return undefined;
  let kind: SymbolKind = isFunctionValue || (first.isFunction && isData) ? "function" : tableKind;
  let { owners } = first;
  if (type === "assignment_expression") {
    const isExport = /^(?:module\.)?exports\b/.test([...owners, first.node.text].join("."));
    if (!isFunctionValue && !isExport) return undefined;
    owners = owners.filter((owner) => !/^(?:prototype|module|exports|this)$/.test(owner));
  }
  const receiver = language.grammar === "go" && field(node, "receiver")?.firstNamedChild;
  if (receiver) owners = [typeName(field(receiver, "type"))?.text ?? ""];
  const content = type === "type_spec" ? field(node, "type") : value;
  const contentKind = content && TYPE_BODY_KINDS[content.type];
  if (contentKind) {
    kind = contentKind;
    body ??= content.child(1);
  }
  return { kind, names: names.map((name) => name.node), owners, body: body ?? field(node, "accessors") };
}

const WRAPPER =
  /^(?:export_statement|ambient_declaration|expression_statement|decorated_definition|(?:lexical|variable|template|type|const|var|property)_declaration)$/;

/** The statement that a definition fills, such as `export const a = 1;` for `a = 1`. */
export function outerNode(node: SyntaxNode): SyntaxNode {
  let outer = node;
  for (let parent = outer.parent; parent && WRAPPER.test(parent.type); parent = outer.parent) {
    // A list such as `const (a; b)` belongs to none of its members.
    if (parent.childCount > 40) break;
    const siblings = parent.children.filter(({ type }) => type === outer.type || type === "(");
    if (siblings.length > 1) break;
    outer = parent;
  }
  return outer;
}
