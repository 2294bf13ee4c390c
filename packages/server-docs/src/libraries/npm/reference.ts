import { basename } from "node:path";
import type { Node } from "@babel/types";
import { count, FerruleError } from "@ferrule/core";
import type { Heading, ParsedDocument } from "../../formats/document.ts";
import { memberName, membersOf, typesOf } from "./members.ts";
import { type Declaration, type Meaning, Modules, namespacesOf, type Scope } from "./modules.ts";
import type { EntryPoint } from "./provider.ts";

const MAX_NESTING = 4;
// A member this long is a group of others, as `chat` is in `client.chat.postMessage`.
const LONG_MEMBER = 600;

/** Where a node's comment starts, else the node itself. */
function startOf(node: Node): number {
  const comment = node.leadingComments?.at(-1);
  const attached = comment && (comment.loc?.end.line ?? 0) >= (node.loc?.start.line ?? 0) - 1;
  return (attached && comment.type === "CommentBlock" ? comment.start : node.start) as number;
}

/** The indentation before an offset, if nothing else stands before it on its line. */
function indentAt(source: string, offset: number): string | undefined {
  return /\n([ \t]*)$/.exec(source.slice(Math.max(0, offset - 40), offset))?.[1];
}

/** `const scan: typeof scanImport` says nothing without the declaration that it names. */
function withOriginal(declaration: Declaration): Declaration[] {
  const { node, scope } = declaration;
  const code =
    node.type === "VariableDeclaration" ? scope.module.source.slice(node.start ?? 0, node.end ?? 0) : "";
  const original = scope.meaningOf(/: typeof ([\w$]+);?$/.exec(code)?.[1] ?? "");
  return Array.isArray(original) ? [declaration, ...original] : [declaration];
}

/** Gathers declarations as their authors wrote them, with a section for each symbol and each of its members. */
class Reference {
  text = "";
  readonly headings: Heading[] = [];
  readonly #written = new Map<Node, Declaration>();
  readonly #names = new Set<string>();

  addScope(top: Scope, prefix: string): void {
    // Level by level, so that a symbol that is also in a namespace gets its shortest name.
    let level: [string, Scope][] = [[prefix, top]];
    const visited = new Set([top]);
    for (let depth = 0; depth < MAX_NESTING; depth++) {
      level = level.flatMap(([above, scope]) =>
        [...scope.exports()].flatMap(([name, lookup]) => {
          const meaning = lookup() ?? [];
          const title = this.#add(above, name, meaning, depth === 0);
          const unseen = namespacesOf(name === "default" && scope.assigned ? [] : meaning).filter(
            (inner) => !visited.has(inner),
          );
          for (const inner of unseen) visited.add(inner);
          return unseen.map((inner): [string, Scope] => [`${title}.`, inner]);
        }),
      );
    }
  }

  /** Adds the types that signatures name and the package does not export, such as a function's options. */
  addUnexported(root: string, others: readonly string[]): void {
    for (const { node, scope } of this.#written.values()) {
      const code = scope.module.source.slice(node.start ?? 0, node.end ?? 0).replace(/\/\*[\s\S]*?\*\//g, "");
      for (const name of new Set(code.match(/(?<![\w$.])[A-Z][\w$]+/g))) {
        const meaning = scope.meaningOf(name);
        const home = Array.isArray(meaning) ? meaning[0]?.scope : undefined;
        if (!Array.isArray(meaning) || home?.module.root !== root) continue;
        // Listed here, it would be found under a path that it cannot be imported from.
        if (others.includes(home.module.file) && home.exports().has(name)) continue;
        this.#write(
          name,
          meaning.filter((one) => !this.#written.has(one.node)),
          "// not exported\n",
        );
      }
    }
  }

  #add(above: string, name: string, meaning: Meaning, mayRepeat: boolean): string {
    if (!Array.isArray(meaning)) return above + name;
    const local = meaning[0]?.name;
    const title = above + (name === "default" ? (local ?? name) : name);
    const repeats = mayRepeat && !this.#names.has(title);
    const note = local === name ? "" : `// exported as ${name}\n`;
    this.#write(
      title,
      meaning.filter(({ node }) => repeats || !this.#written.has(node)),
      note,
    );
    return title;
  }

  #write(title: string, all: readonly Declaration[], note: string): void {
    const declarations = all.flatMap(withOriginal).filter(({ node }) => node.type !== "TSModuleDeclaration");
    if (declarations.length === 0) return;
    this.#names.add(title);
    const types = declarations.flatMap(({ node }) => typesOf(node));
    this.headings.push({ level: 1, title, start: this.text.length, types });
    this.text += note;
    for (const declaration of declarations) {
      const { statement, node, scope } = declaration;
      const { source } = scope.module;
      const start = startOf(statement) - (indentAt(source, startOf(statement))?.length ?? 0);
      this.#written.set(node, declaration);
      this.#addMembers(node, title, 2, source, this.text.length - start);
      this.text += `${source.slice(start, statement.end ?? start)}\n`;
    }
  }

  /** `shift` turns an offset in the source into one in the text. */
  #addMembers(node: Node, owner: string, level: number, source: string, shift: number): void {
    for (const member of membersOf(node)) {
      const name = memberName(member);
      const title = `${owner}.${name}`;
      const indent = indentAt(source, startOf(member));
      if (!name || indent === undefined || this.headings.at(-1)?.title === title) continue;
      this.headings.push({
        level,
        title,
        start: shift + startOf(member) - indent.length,
        types: typesOf(member),
      });
      if (level < MAX_NESTING && (member.end ?? 0) - (member.start ?? 0) > LONG_MEMBER)
        this.#addMembers(member, title, level + 1, source, shift);
    }
  }
}

/** Every symbol that an entry point exports, with its signature and comment. */
export function loadReference({ root, file, specifier, others }: EntryPoint): ParsedDocument {
  const modules = new Modules();
  const entry = modules.open(root, file);
  if (!entry)
    throw new FerruleError("invalid", `${basename(file)} cannot be parsed`, "Read the package's README");
  const reference = new Reference();
  const files = new Set([entry]);
  for (const scope of files) {
    reference.addScope(scope, "");
    for (const [name, block] of scope.ambient) {
      reference.addScope(
        block,
        name === specifier || name.startsWith(".") ? "" : `${name.replace(/^node:/, "")}.`,
      );
    }
    for (const [, path] of scope.module.source.matchAll(/^\/\/\/ *<reference path=["']([^"'\n]+)/gm)) {
      const referenced = modules.load(`./${path}`, scope.module);
      if (referenced) files.add(referenced);
    }
  }
  reference.addUnexported(root, others);
  const { text, headings } = reference;
  const warning =
    modules.failed.length > 0 ? `${count(modules.failed.length, "file")} could not be parsed` : undefined;
  return { text, headings, title: specifier, plain: true, symbols: true, warning };
}
