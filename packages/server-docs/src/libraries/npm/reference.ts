import { basename } from "node:path";
import type { Node } from "@babel/types";
import { FerruleError } from "@ferrule/core";
import type { Heading, ParsedDocument } from "../../formats/document.ts";
import type { LibraryFiles } from "../files.ts";
import { unreadOmissions } from "../writer.ts";
import { basesOf, memberName, membersOf, recordMembersOf } from "./members.ts";
import { type Declaration, type Meaning, Modules, namespacesOf, type Scope } from "./modules.ts";

/** One entry point's declarations. */
export interface NpmSource {
  root: string;
  file: string;
  /** What code imports it as. */
  specifier: string;
}

const MAX_NESTING = 4;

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
  /** The heading that each declaration was first written under. */
  readonly #written = new Map<Node, number>();
  readonly #names = new Set<string>();
  /** What was written and whose bases are still to be linked. It grows while it is read. */
  readonly #unlinked: { heading: Heading; declaration: Declaration; member?: Node }[] = [];
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  addScope(top: Scope, prefix: string): void {
    // Level by level, so that a symbol that is also in a namespace gets its shortest name.
    let level: [string, Scope][] = [[prefix, top]];
    const prefixes = new Map([[top, prefix]]);
    const aliases: [alias: string, prefix: string][] = [];
    const first = this.headings.length;
    for (let depth = 0; depth < MAX_NESTING; depth++) {
      level = level.flatMap(([above, scope]) =>
        [...scope.exports()].flatMap(([name, lookup]) => {
          const meaning = lookup() ?? [];
          const title = this.#add(above, name, meaning, depth === 0);
          const inside = namespacesOf(name === "default" && scope.assigned ? [] : meaning);
          return inside.flatMap((inner): [string, Scope][] => {
            const known = prefixes.get(inner);
            if (known === undefined) prefixes.set(inner, `${title}.`);
            else aliases.push([`${title}.`, known]);
            return known === undefined ? [[`${title}.`, inner]] : [];
          });
        }),
      );
    }
    // A namespace that is reached in two ways, as `coerce` and `z.coerce` are, is written once and has both names.
    for (const heading of aliases.length > 0 ? this.headings.slice(first) : []) {
      const names = heading.level === 1 ? [heading.title, ...(heading.otherNames ?? [])] : [];
      const added = aliases.flatMap(([alias, known]) =>
        names.flatMap((name) => (name.startsWith(known) ? alias + name.slice(known.length) : [])),
      );
      if (added.length > 0) heading.otherNames = [...names.slice(1), ...added];
    }
  }

  /** Links each symbol to its bases, and adds the types that are named but not exported, such as options. */
  addReferenced(): void {
    for (const { heading, declaration, member } of this.#unlinked) {
      const { node, scope } = declaration;
      const { root } = scope.module;
      for (const { declarations, isArgument: _, ...link } of basesOf(declaration, member)) {
        const [base] = declarations as [Declaration];
        // Another package is followed for what a type extends, but not for the type of every member.
        const home = base.scope.module.root;
        const mayAdd = !member || (home === root && !/@types[/\\]node$/.test(home));
        const isSame = base.name === heading.title && !link.omit && !link.pick;
        if (mayAdd) this.#addHidden(declarations, isSame);
        const targets = new Set(declarations.flatMap((one) => this.#written.get(one.node) ?? []));
        for (const target of targets)
          heading.bases = [...(heading.bases ?? []), { ...link, heading: target }];
      }
      if (member || root !== this.#root) continue;
      const code = scope.module.source.slice(node.start ?? 0, node.end ?? 0).replace(/\/\*[\s\S]*?\*\//g, "");
      for (const name of new Set(code.match(/(?<![\w$.])[A-Z][\w$]+/g))) {
        const meaning = scope.meaningOf(name);
        if (Array.isArray(meaning) && meaning[0]?.scope.module.root === root) this.#addHidden(meaning);
      }
    }
  }

  /** `sharesName` is for a base that goes by the name of the type that extends it. */
  #addHidden(declarations: readonly Declaration[], sharesName = false): void {
    const unwritten = declarations.filter(({ node }) => !this.#written.has(node));
    const [first] = unwritten;
    if (!first) return;
    let title = first.name;
    for (let copy = 2; !sharesName && this.#names.has(title); copy++) title = `${first.name}$${copy}`;
    const { root } = first.scope.module;
    const from = root.replaceAll("\\", "/").replace(/^.*node_modules\/|^.*\//, "");
    this.#write(title, unwritten, root === this.#root ? "// not exported here\n" : `// from ${from}\n`, true);
  }

  #add(above: string, name: string, meaning: Meaning, mayRepeat: boolean): string {
    if (!Array.isArray(meaning)) return above + name;
    const local = meaning[0]?.name;
    const title = above + (name === "default" ? (local ?? name) : name);
    const first = this.headings.length;
    if (!this.#names.has(title) || meaning.some(({ node }) => !this.#written.has(node))) {
      const unwritten = meaning.filter(
        ({ node }) => (mayRepeat && !this.#names.has(title)) || !this.#written.has(node),
      );
      this.#write(title, unwritten, local === name ? "" : `// exported as ${name}\n`);
    }
    const heading = this.headings[first] ?? this.headings[this.#written.get(meaning[0]?.node as Node) ?? -1];
    if (heading && name === "default" && !above) heading.alias = title;
    // A namespace's name for something that was written under a shorter one.
    if (heading && heading.title !== title) heading.otherNames = [...(heading.otherNames ?? []), title];
    return title;
  }

  #write(title: string, all: readonly Declaration[], note: string, hidden?: true): void {
    const declarations = all.flatMap(withOriginal).filter(({ node }) => node.type !== "TSModuleDeclaration");
    if (declarations.length === 0) return;
    const earlier =
      hidden || !this.#names.has(title) ? undefined : this.headings.find((one) => one.title === title);
    this.#names.add(title);
    const heading: Heading = { level: 1, title, start: this.text.length, hidden };
    const index = this.headings.push(heading) - 1;
    // Declarations of one name in several files merge.
    if (earlier) earlier.bases = [...(earlier.bases ?? []), { heading: index }];
    this.text += note;
    for (const declaration of declarations) {
      const { statement, node, scope } = declaration;
      const { source } = scope.module;
      const start = startOf(statement) - (indentAt(source, startOf(statement))?.length ?? 0);
      if (!this.#written.has(node)) this.#written.set(node, index);
      this.#unlinked.push({ heading, declaration });
      this.#addMembers(declaration, node, title, 2, this.text.length - start, hidden);
      this.text += `${source.slice(start, statement.end ?? start)}\n`;
      for (const [key, type] of recordMembersOf(declaration)) {
        const member: Heading = { level: 2, title: `${title}.${key}`, start: this.text.length, hidden };
        this.text += `  ${key}: ${source.slice(type.start ?? 0, type.end ?? 0)}; // through Record\n`;
        member.end = this.text.length;
        this.headings.push(member);
        this.#unlinked.push({ heading: member, declaration, member: type });
      }
    }
  }

  /** `shift` turns an offset in the source into one in the text. */
  #addMembers(
    declaration: Declaration,
    node: Node,
    owner: string,
    level: number,
    shift: number,
    hidden?: true,
  ): void {
    const { source } = declaration.scope.module;
    let last: Heading | undefined;
    for (const member of membersOf(node, level === 2 ? declaration.name : undefined)) {
      const name = memberName(member);
      if (!name) continue;
      const title = `${owner}.${name}`;
      const end =
        shift +
        (member.end ?? 0) +
        (/^[,;]?\n?/.exec(source.slice(member.end ?? 0, (member.end ?? 0) + 2))?.[0].length ?? 0);
      if (last?.title === title) {
        last.end = end;
        continue;
      }
      const start = shift + startOf(member) - (indentAt(source, startOf(member))?.length ?? 0);
      last = {
        level,
        title,
        start,
        end,
        hidden,
        isStatic: ("static" in member && member.static) || undefined,
      };
      this.headings.push(last);
      this.#unlinked.push({ heading: last, declaration, member });
      if (level < MAX_NESTING) this.#addMembers(declaration, member, title, level + 1, shift, hidden);
    }
  }
}

/** Every symbol that an entry point exports, with its signature and comment. */
export function loadReference(
  { root, file, specifier }: NpmSource,
  libraryFiles: LibraryFiles,
): ParsedDocument {
  const modules = libraryFiles.keep(Modules);
  const entry = modules.open(root, file);
  if (!entry) {
    // Throws the reason, if the file may not be read.
    libraryFiles.read(root, file);
    throw new FerruleError("invalid", `${basename(file)} cannot be parsed`, "Read the package's README");
  }
  const reference = new Reference(root);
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
  reference.addReferenced();
  const { text, headings } = reference;
  return {
    text,
    headings,
    title: specifier,
    plain: true,
    symbols: true,
    omissions: unreadOmissions(modules.failed.length),
  };
}
