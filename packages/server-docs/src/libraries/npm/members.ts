import type { Node } from "@babel/types";
import { nameOf } from "./modules.ts";

/** What a declaration's type is put together from: members, and the names of other types. */
function piecesOf(node: Node | null | undefined): Node[] {
  switch (node?.type) {
    case undefined:
      return [];
    case "ClassDeclaration":
      return [...(node.superClass ? [node.superClass] : []), ...node.body.body];
    case "TSInterfaceDeclaration":
      return [...(node.extends ?? []).map(({ expression }) => expression), ...node.body.body];
    case "TSTypeLiteral":
      return node.members;
    case "TSTypeReference":
      return [node.typeName];
    case "TSTypeQuery":
      return [node.exprName];
    case "TSIntersectionType":
      return node.types.flatMap(piecesOf);
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => piecesOf(id));
    case "Identifier":
    case "ClassProperty":
    case "TSPropertySignature":
    case "TSTypeAnnotation":
    case "TSTypeAliasDeclaration":
      return piecesOf(node.typeAnnotation);
    default:
      return [];
  }
}

export function membersOf(node: Node): Node[] {
  return piecesOf(node).filter((piece) => "key" in piece);
}

/** The types that a declaration extends or is declared as, without their namespaces. */
export function typesOf(node: Node): string[] {
  return piecesOf(node).flatMap((piece) => {
    const last =
      piece.type === "TSQualifiedName"
        ? piece.right
        : piece.type === "MemberExpression"
          ? piece.property
          : piece;
    return last.type === "Identifier" ? [last.name] : [];
  });
}

export function memberName(member: Node): string | undefined {
  if (!("key" in member) || ("accessibility" in member && member.accessibility === "private"))
    return undefined;
  return member.key.type === "Identifier" || member.key.type === "StringLiteral"
    ? nameOf(member.key)
    : undefined;
}
