import type { Node, TSTypeParameter } from "@babel/types";
import type { BaseLink } from "../../formats/document.ts";
import { type Declaration, dottedName, nameOf, type Scope } from "./modules.ts";

/** A type whose members a declaration has. */
export interface Base extends Omit<BaseLink, "heading"> {
  declarations: Declaration[];
}

/** Wrappers that keep every member of their first argument. The last are common names for `{ [K in keyof T]: T[K] }`. */
const KEEPS_MEMBERS = /^(?:Partial|Required|Readonly|NonNullable|Simplify|Prettify)$/;

/** What a declaration's type is put together from: members, and references to other types. */
function piecesOf(node: Node | null | undefined, name?: string): Node[] {
  switch (node?.type) {
    case undefined:
      return [];
    case "ClassDeclaration":
      return [...(node.superClass ? [node.superClass] : []), ...node.body.body];
    case "TSInterfaceDeclaration":
      return [...(node.extends ?? []), ...node.body.body];
    case "TSEnumDeclaration":
    case "TSTypeLiteral":
      return node.members;
    case "TSTypeReference":
    case "TSTypeQuery":
    case "TSImportType":
      return [node, ...(wrapperOf(node)?.match(KEEPS_MEMBERS) ? membersOf(argumentsOf(node)[0]) : [])];
    case "TSIntersectionType":
      return node.types.flatMap((type) => piecesOf(type));
    case "TSUnionType": {
      const types = node.types.filter(
        ({ type }) => !/^TS(?:Undefined|Null|Boolean)Keyword$|^TSLiteralType$/.test(type),
      );
      return types.length === 1 ? piecesOf(types[0]) : [];
    }
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => (!name || dottedName(id)[0] === name ? piecesOf(id) : []));
    case "TSDeclareMethod":
      return node.kind === "get" ? piecesOf(node.returnType) : [];
    case "Identifier":
    case "ClassProperty":
    case "TSPropertySignature":
    case "TSTypeAnnotation":
    case "TSParenthesizedType":
    case "TSTypeAliasDeclaration":
      return piecesOf(node.typeAnnotation);
    default:
      return [];
  }
}

const isMember = (piece: Node) => "key" in piece || piece.type === "TSEnumMember";

export function membersOf(node: Node | undefined, name?: string): Node[] {
  return piecesOf(node, name).filter(isMember);
}

function referredName(piece: Node): string[] {
  if (piece.type === "TSTypeReference") return dottedName(piece.typeName);
  if (piece.type === "TSTypeQuery") return dottedName(piece.exprName);
  if (piece.type === "TSImportType") return dottedName(piece.qualifier);
  return dottedName(piece.type === "TSExpressionWithTypeArguments" ? piece.expression : piece);
}

const wrapperOf = (piece: Node) => referredName(piece).at(-1);

function argumentsOf(piece: Node): Node[] {
  const list = "typeParameters" in piece ? piece.typeParameters : undefined;
  return list?.type === "TSTypeParameterInstantiation" ? list.params : [];
}

/** The names in the second argument of `Omit` or `Pick`. Nothing if they would have to be computed. */
function keysOf(type: Node | undefined, scope: Scope, depth = 0): string[] | undefined {
  if (!type || depth > 8) return undefined;
  if (type.type === "TSLiteralType") return type.literal.type === "StringLiteral" ? [type.literal.value] : [];
  const all = (lists: (string[] | undefined)[]) =>
    lists.includes(undefined) ? undefined : (lists as string[][]).flat();
  if (type.type === "TSUnionType") return all(type.types.map((one) => keysOf(one, scope, depth)));
  const isKeyof = type.type === "TSTypeOperator" && type.operator === "keyof";
  const target = scope.resolve(referredName(isKeyof ? type.typeAnnotation : type));
  if (!Array.isArray(target)) return undefined;
  return all(
    target.map(({ node, scope: home }) => {
      if (!isKeyof)
        return node.type === "TSTypeAliasDeclaration"
          ? keysOf(node.typeAnnotation, home, depth + 1)
          : undefined;
      const pieces = piecesOf(node);
      return pieces.length > 0 && pieces.every(isMember)
        ? pieces.flatMap((one) => memberName(one) ?? [])
        : undefined;
    }),
  );
}

function basesIn(piece: Node, scope: Scope, typeParameters: readonly string[]): Base[] {
  const name = referredName(piece);
  if (typeParameters.includes(name[0] ?? "")) return [];
  const [inner, keyType] = argumentsOf(piece);
  const wrapper = name.at(-1) ?? "";
  const unwrap = () => piecesOf(inner).flatMap((one) => basesIn(one, scope, typeParameters));
  if (inner && KEEPS_MEMBERS.test(wrapper))
    return unwrap().map((base) =>
      /^(?:Partial|Required)$/.test(wrapper) ? { ...base, changedBy: wrapper } : base,
    );
  if (keyType && /^(?:Omit|Except|Pick)$/.test(wrapper)) {
    const keys = keysOf(keyType, scope);
    if (!keys) return [];
    return unwrap().map((base) =>
      wrapper === "Pick"
        ? { ...base, pick: keys.filter((key) => base.pick?.includes(key) ?? true) }
        : { ...base, omit: [...(base.omit ?? []), ...keys] },
    );
  }
  const specifier = piece.type === "TSImportType" ? piece.argument.value : undefined;
  const declarations = isMember(piece) ? undefined : scope.resolve(name, specifier);
  return Array.isArray(declarations) ? [{ declarations }] : [];
}

/** The types that a declaration, or one of its members, extends or is declared as. */
export function basesOf({ node, scope, name }: Declaration, member?: Node): Base[] {
  const list = "typeParameters" in node ? node.typeParameters : undefined;
  const typeParameters =
    list?.type === "TSTypeParameterDeclaration" ? list.params.map((one: TSTypeParameter) => one.name) : [];
  return (member ? piecesOf(member) : piecesOf(node, name)).flatMap((piece) =>
    basesIn(piece, scope, typeParameters),
  );
}

export function memberName(member: Node): string | undefined {
  if (member.type === "TSEnumMember") return nameOf(member.id);
  if (
    !("key" in member) ||
    ("computed" in member && member.computed) ||
    ("accessibility" in member && member.accessibility === "private")
  )
    return undefined;
  return member.key.type === "Identifier" || member.key.type === "StringLiteral"
    ? nameOf(member.key)
    : undefined;
}
