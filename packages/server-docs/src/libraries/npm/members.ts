import type { Node, TSTypeParameter } from "@babel/types";
import type { BaseLink } from "../../formats/document.ts";
import { type Declaration, dottedName, nameOf, type Scope } from "./modules.ts";

/** A type whose members a declaration has. */
export interface Base extends Omit<BaseLink, "heading"> {
  declarations: Declaration[];
  /** It was passed to a generic alias. */
  isArgument?: boolean;
}

/** Where a type is written: its scope, and each type parameter with the argument that it was given, if any. */
interface Place {
  scope: Scope;
  parameters: ReadonlyMap<string, { type: Node; place: Place } | undefined>;
  depth: number;
}

const MAX_DEPTH = 8;
const MAX_RECORD_KEYS = 30;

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
    // `T extends unknown ? Omit<T, K> : never` only applies the type to each member of a union.
    case "TSConditionalType":
      return node.falseType.type === "TSNeverKeyword" &&
        /^TS(?:Any|Unknown)Keyword$/.test(node.extendsType.type)
        ? piecesOf(node.trueType)
        : [];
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
function keysOf(type: Node | undefined, place: Place): string[] | undefined {
  const { scope, parameters, depth } = place;
  if (!type || depth > MAX_DEPTH) return undefined;
  const [name = ""] = referredName(type);
  const argument = parameters.get(name);
  if (parameters.has(name)) return argument && keysOf(argument.type, argument.place);
  if (type.type === "TSLiteralType") return type.literal.type === "StringLiteral" ? [type.literal.value] : [];
  const all = (lists: (string[] | undefined)[]) =>
    lists.includes(undefined) ? undefined : (lists as string[][]).flat();
  if (type.type === "TSUnionType") return all(type.types.map((one) => keysOf(one, place)));
  const isKeyof = type.type === "TSTypeOperator" && type.operator === "keyof";
  const target = scope.resolve(referredName(isKeyof ? type.typeAnnotation : type));
  if (!Array.isArray(target)) return undefined;
  return all(
    target.map(({ node, scope: home }) => {
      if (!isKeyof)
        return node.type === "TSTypeAliasDeclaration"
          ? keysOf(node.typeAnnotation, placeIn(node, home, [], place))
          : undefined;
      const pieces = piecesOf(node);
      return pieces.length > 0 && pieces.every(isMember)
        ? pieces.flatMap((one) => memberName(one) ?? [])
        : undefined;
    }),
  );
}

/** The place inside a declaration that `from` refers to with these type arguments. */
function placeIn(node: Node, scope: Scope, types: readonly Node[] = [], from?: Place): Place {
  const list = "typeParameters" in node ? node.typeParameters : undefined;
  const declared: TSTypeParameter[] = list?.type === "TSTypeParameterDeclaration" ? list.params : [];
  const parameters = new Map(
    declared.map(({ name }, at) => {
      const type = types[at];
      return [name, type && from && { type, place: from }];
    }),
  );
  return { scope, parameters, depth: from ? from.depth + 1 : 0 };
}

/** Whether a piece is a type parameter, or a wrapper around one. */
function wrapsParameter(piece: Node | undefined, place: Place): boolean {
  return (
    !!piece &&
    (place.parameters.has(referredName(piece)[0] ?? "") || wrapsParameter(argumentsOf(piece)[0], place))
  );
}

/** What a generic alias, such as `type Without<T, K> = Omit<T, K>`, keeps of its arguments. */
function basesThrough({ node, scope }: Declaration, piece: Node, from: Place): Base[] {
  if (node.type !== "TSTypeAliasDeclaration" || from.depth > MAX_DEPTH) return [];
  const place = placeIn(node, scope, argumentsOf(piece), from);
  return piecesOf(node).flatMap((one) =>
    wrapsParameter(one, place) ? basesIn(one, place).filter(({ isArgument }) => isArgument) : [],
  );
}

function basesIn(piece: Node, place: Place): Base[] {
  const name = referredName(piece);
  if (place.parameters.has(name[0] ?? "")) {
    const argument = place.parameters.get(name[0] as string);
    const bases = argument ? piecesOf(argument.type).flatMap((one) => basesIn(one, argument.place)) : [];
    return bases.map((base) => ({ ...base, isArgument: true }));
  }
  const [inner, keyType] = argumentsOf(piece);
  const wrapper = name.at(-1) ?? "";
  const unwrap = () => piecesOf(inner).flatMap((one) => basesIn(one, place));
  if (inner && KEEPS_MEMBERS.test(wrapper))
    return unwrap().map((base) =>
      /^(?:Partial|Required)$/.test(wrapper) ? { ...base, changedBy: wrapper } : base,
    );
  if (keyType && /^(?:Omit|Except|Pick)$/.test(wrapper)) {
    const keys = keysOf(keyType, place);
    if (!keys) return [];
    return unwrap().map((base) =>
      wrapper === "Pick"
        ? { ...base, pick: keys.filter((key) => base.pick?.includes(key) ?? true) }
        : { ...base, omit: [...(base.omit ?? []), ...keys] },
    );
  }
  const specifier = piece.type === "TSImportType" ? piece.argument.value : undefined;
  const declarations = isMember(piece) ? undefined : place.scope.resolve(name, specifier);
  if (!Array.isArray(declarations)) return [];
  return [{ declarations }, ...(inner ? declarations.flatMap((one) => basesThrough(one, piece, place)) : [])];
}

/** The types that a declaration, or one of its members, extends or is declared as. */
export function basesOf({ node, scope, name }: Declaration, member?: Node): Base[] {
  const place = placeIn(node, scope);
  return (member ? piecesOf(member) : piecesOf(node, name)).flatMap((piece) => basesIn(piece, place));
}

/** The members that a declaration has through `Record<"get" | "post", Call>`, each with its type. */
export function recordMembersOf({ node, scope, name }: Declaration): [name: string, type: Node][] {
  return piecesOf(node, name).flatMap((piece) => {
    const [keyType, type] = wrapperOf(piece) === "Record" ? argumentsOf(piece) : [];
    const keys = keysOf(keyType, placeIn(node, scope)) ?? [];
    return type && keys.length <= MAX_RECORD_KEYS ? keys.map((key): [string, Node] => [key, type]) : [];
  });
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
