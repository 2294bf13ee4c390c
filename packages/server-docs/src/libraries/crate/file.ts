// Reads the items, imports and `impl` blocks of one Rust file.
import { clip } from "@ferrule/core";
import type { CodeSymbol } from "@ferrule/core/code";
import {
  commentText,
  type SyntaxNode,
  type SyntaxTree,
  symbolsIn,
  withSyntaxTree,
} from "@ferrule/core/internal/code";
import { type ApiSymbol, commented } from "../writer.ts";

export interface Item {
  symbol: ApiSymbol;
  isPublic: boolean;
  kind: CodeSymbol["kind"];
  /** For a type alias, the path of what it stands for. */
  target?: string[] | undefined;
}

export interface Use {
  path: string[];
  /** `*` for all of the module's names. */
  name: string;
  isPublic: boolean;
}

export interface Impl {
  type: string[];
  trait: string[] | undefined;
  members: ApiSymbol[];
}

/** What a file, or a `mod` block in it, holds. */
export interface Block {
  doc: string;
  items: Item[];
  uses: Use[];
  impls: Impl[];
  /** `file` is what a `#[path]` attribute names. */
  modules: { name: string; isPublic: boolean; inline: Block | undefined; file: string | undefined }[];
  /** The macros that are exported from the crate's root, wherever they stand. */
  macros: ApiSymbol[];
}

/** Macros that only choose whether the items in them are compiled, or pass them through. */
const ITEM_WRAPPER = /(?:^|::)(?:cfg_\w+|if_\w+|feature|pin_project)$/;
/** Any macro around a plain type declares that type, whatever else it makes. */
const HOLDS_TYPE = /^\s*pub (?:struct|enum) \w+(?:<[^>]*>)? \{/m;
/** Traits whose methods say nothing about the type that has them. */
export const OBVIOUS_TRAIT =
  /^(?:Serialize|Deserialize|Debug|Display|Clone|Drop|PartialEq|Eq|PartialOrd|Ord|Hash)$/;
const MAX_WRAPPER_DEPTH = 4;

const field = (node: SyntaxNode, name: string) => node.childForFieldName(name);
const isPub = (node: SyntaxNode) => node.firstChild?.text === "pub";
const newBlock = (doc = ""): Block => ({ doc, items: [], uses: [], impls: [], modules: [], macros: [] });

/** The path in a type such as `&mut a::List<T>`. */
function pathOf(type: SyntaxNode | null): string[] | undefined {
  const inner = type && field(type, "type");
  return inner ? pathOf(inner) : type?.text.replace(/^dyn |<.*| \+.*/gs, "").split("::");
}

function usesIn(node: SyntaxNode | null, above: string[], isPublic: boolean): Use[] {
  if (!node || node.type.endsWith("comment")) return [];
  const extend = (text = "") => [
    ...above,
    ...text
      .split("::")
      .filter((part, index) => part && (part !== "self" || (index === 0 && above.length === 0))),
  ];
  if (node.type === "use_list") return node.namedChildren.flatMap((one) => usesIn(one, above, isPublic));
  if (node.type === "scoped_use_list")
    return usesIn(field(node, "list"), extend(field(node, "path")?.text), isPublic);
  if (node.type === "use_wildcard")
    return [{ path: extend(node.firstNamedChild?.text), name: "*", isPublic }];
  const path = extend((node.type === "use_as_clause" ? field(node, "path") : node)?.text);
  return [{ path, name: field(node, "alias")?.text ?? path.at(-1) ?? "", isPublic }];
}

/** The ranges to blank out, so that the items inside wrapping macros can be parsed where they stand. */
function wrapperRanges({ root, text }: SyntaxTree): [number, number][] {
  return root
    .descendantsOfType(["macro_invocation", "macro_definition"])
    .flatMap((node): [number, number][] => {
      if (!/^(?:source_file|declaration_list)$/.test(node.parent?.type ?? "")) return [];
      const name = (field(node, "macro") ?? field(node, "name"))?.text ?? "";
      const rule = node.namedChildren.find(({ type }) => type === "macro_rule");
      // A macro without arguments that the same file calls is only a named block of items.
      const isBlock = rule && field(rule, "left")?.text === "()" && text.includes(`\n${name}!();`);
      const isWrapper = !rule && (ITEM_WRAPPER.test(name) || HOLDS_TYPE.test(node.text));
      const body = isBlock ? field(rule, "right") : isWrapper ? node.lastChild : null;
      if (!body) return [];
      const branches = name.endsWith("cfg_if")
        ? body.children.filter((child) => child.firstChild?.type === "{")
        : [body];
      const edges = [
        node.startIndex,
        ...branches.flatMap((one) => [one.startIndex + 1, one.endIndex - 1]),
        node.endIndex,
      ];
      return edges.flatMap((edge, index): [number, number][] =>
        index % 2 === 0 ? [[edge, edges[index + 1] as number]] : [],
      );
    });
}

function readBlocks(tree: SyntaxTree): Block {
  const { root, text } = tree;
  const innerDoc = root.namedChildren.filter(
    (node) => node.type.endsWith("comment") && /^\/[/*]!/.test(node.text),
  );
  const top = newBlock(commented(innerDoc.map((node) => commentText(node.text.trimEnd())).join("\n"), "//!"));
  const blocks = new Map([[root.id, top]]);
  const owners = new Map<CodeSymbol, { members: ApiSymbol[]; areAllPublic: boolean }>();
  symbolsIn(tree, (symbol, node) => {
    const { name, kind, parent, signature, doc, local } = symbol;
    const attributes =
      text
        .slice(symbol.decoratorsStart, symbol.declarationStart)
        .match(/^\s*#\[[\s\S]*?\]$/gm)
        ?.map((one) => one.trim()) ?? [];
    if (local || attributes.includes("#[cfg(test)]")) return;
    const isShown = !attributes.includes("#[doc(hidden)]");
    const kept = attributes
      .filter((one) => /^#\[(?:derive|deprecated|cfg\(|proc_macro)/.test(one))
      .map((one) => `${one.replace(/\s+/g, " ")}\n`);
    const head =
      kind === "macro" ? `macro_rules! ${name}` : clip(signature, kind === "variable" ? 300 : 2000);
    const api: ApiSymbol = { name, text: commented(doc, "///") + kept.join("") + head, members: [] };
    const owner = parent && owners.get(parent);
    if (owner && isShown && (owner.areAllPublic || isPub(node))) owner.members.push(api);
    const block = blocks.get(node.parent?.id ?? 0);
    if (!block) return;
    const isPublic = isPub(node) && isShown;
    if (kind === "module") {
      const body = field(node, "body");
      const inline = body ? newBlock() : undefined;
      if (body && inline) blocks.set(body.id, inline);
      const file = attributes.map((one) => /^#\[path = "(.+)"\]$/.exec(one)?.[1]).find(Boolean);
      block.modules.push({ name, isPublic, inline, file });
    } else if (kind === "impl") {
      const impl = {
        type: pathOf(field(node, "type")) ?? [],
        trait: pathOf(field(node, "trait")),
        members: [],
      };
      if (isShown) block.impls.push(impl);
      if (!OBVIOUS_TRAIT.test(impl.trait?.at(-1) ?? ""))
        owners.set(symbol, { members: impl.members, areAllPublic: !!impl.trait });
    } else {
      api.name = /proc_macro_derive\(\s*(\w+)/.exec(kept.join())?.[1] ?? name;
      if (kind === "macro" && isShown && attributes.some((one) => one.startsWith("#[macro_export")))
        top.macros.push(api);
      block.items.push({
        symbol: api,
        isPublic,
        kind,
        target: kind === "type" ? pathOf(field(node, "type")) : undefined,
      });
      owners.set(symbol, { members: api.members, areAllPublic: kind === "interface" || kind === "enum" });
    }
  });
  for (const node of root.descendantsOfType(["use_declaration", "extern_crate_declaration"])) {
    const uses = blocks.get(node.parent?.id ?? 0)?.uses;
    const isPublic = isPub(node) && node.previousNamedSibling?.text !== "#[doc(hidden)]";
    const [crate, alias] = [field(node, "name")?.text, field(node, "alias")?.text];
    if (crate && alias) uses?.push({ path: [crate === "self" ? "crate" : crate], name: alias, isPublic });
    else uses?.push(...usesIn(field(node, "argument"), [], isPublic));
  }
  return top;
}

export async function readRustFile(source: string): Promise<Block | undefined> {
  let text = source;
  for (let depth = 0; ; depth++) {
    const read = await withSyntaxTree("lib.rs", text, (tree) => {
      const ranges = depth < MAX_WRAPPER_DEPTH ? wrapperRanges(tree) : [];
      return ranges.length > 0 ? ranges : readBlocks(tree);
    });
    if (!Array.isArray(read)) return "unparsed" in read ? undefined : read;
    // A blank line in place of each range keeps a comment above the macro away from its first item.
    text = [...read, [text.length]]
      .map(([start], index) => text.slice(read[index - 1]?.[1], start))
      .join("\n\n");
  }
}
