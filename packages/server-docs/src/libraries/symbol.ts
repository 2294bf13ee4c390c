// Finds symbols among the sections of an API reference.

import type { BaseLink } from "../formats/document.ts";
import type { Section } from "../index/layout.ts";

/** A type whose members another has, and what is left of them on the way there. */
interface Ancestor {
  section: Section;
  links: BaseLink[];
}

export interface Inherited {
  base: Section;
  members: Section[];
  /** How the members differ from their declarations, such as `Partial`. */
  changedBy: string[];
}

const MAX_ANCESTORS = 500;

const lastName = ({ title }: Section) => title.slice(title.lastIndexOf(".") + 1);

const letsThrough = (links: readonly BaseLink[], name: string) =>
  links.every(({ omit, pick }) => !omit?.includes(name) && (!pick || pick.includes(name)));

export class SymbolTable {
  readonly sections: readonly Section[];
  readonly #nearestBaseWins: boolean;
  readonly #topLevel = new Map<string, Section>();
  readonly #members = new Map<Section, Section[]>();

  constructor(sections: readonly Section[], nearestBaseWins = false) {
    this.sections = sections;
    this.#nearestBaseWins = nearestBaseWins;
    const open: Section[] = [];
    for (const section of sections) {
      while ((open.at(-1)?.level ?? 0) >= section.level) open.pop();
      const owner = open.at(-1);
      if (owner) this.#members.get(owner)?.push(section);
      open.push(section);
      this.#members.set(section, []);
      const names = section.level === 1 ? [section.title, ...(section.otherNames ?? [])] : [];
      for (const name of names) if (!this.#topLevel.has(name)) this.#topLevel.set(name, section);
    }
  }

  /** Follows `a.b.c` from a top-level name, member by member. Overloads come together. */
  find(parts: readonly string[]): Section[] {
    // A name in a namespace has dots of its own.
    for (let length = parts.length; length > 0; length--) {
      const top = this.#topLevel.get(parts.slice(0, length).join("."));
      let found = top ? [top] : [];
      for (const name of parts.slice(length)) found = this.#member(found, name);
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Every symbol whose name ends with these parts. */
  endingWith(parts: readonly string[]): Section[] {
    const [first, ...rest] = parts;
    const owners = this.sections.filter((section) => lastName(section) === first);
    const all = owners.flatMap((owner) => rest.reduce((found, name) => this.#member(found, name), [owner]));
    // The default export's member is the likeliest, as `map` is for `_.map`.
    const main = this.sections.find(({ alias }) => alias);
    return [...new Set([...(main ? this.find([main.title, ...parts]) : []), ...all])];
  }

  /** Follows two or more members of something whose name is not known here. */
  memberChain([owner = "", first, ...rest]: readonly string[]): Section[] {
    if (rest.length === 0 || /^[A-Z]/.test(owner) || this.find([owner]).length > 0) return [];
    const starts = this.sections.filter((section) => section.level > 1 && lastName(section) === first);
    return [
      ...new Set(starts.flatMap((start) => rest.reduce((found, name) => this.#member(found, name), [start]))),
    ];
  }

  /** Whether a symbol or a namespace has this name. */
  hasName(name: string): boolean {
    return (
      this.#topLevel.has(name) || [...this.#topLevel.keys()].some((known) => known.startsWith(`${name}.`))
    );
  }

  membersOf(section: Section): readonly Section[] {
    return this.#members.get(section) ?? [];
  }

  /** The members that a symbol has without declaring them, by the type that does. */
  inherited(section: Section): Inherited[] {
    const taken = new Set(this.membersOf(section).map(lastName));
    return this.#ancestors(section).map(({ section: base, links }) => {
      const isLeft = (member: Section) =>
        !member.isStatic && !taken.has(lastName(member)) && letsThrough(links, lastName(member));
      const members = this.membersOf(base).filter(isLeft);
      for (const member of members) taken.add(lastName(member));
      return { base, members, changedBy: links.flatMap(({ changedBy }) => changedBy ?? []) };
    });
  }

  #member(owners: readonly Section[], name: string): Section[] {
    const statics: Section[] = [];
    for (const owner of owners) {
      for (const { section, links } of [{ section: owner, links: [] }, ...this.#ancestors(owner)]) {
        const found = this.membersOf(section).filter((member) => lastName(member) === name);
        if (!letsThrough(links, name)) continue;
        // A static member does not hide the instances' member of that name.
        if (found.some(({ isStatic }) => !isStatic)) return [...found, ...statics];
        if (statics.length === 0) statics.push(...found);
      }
    }
    return statics;
  }

  /** In the order in which they are asked for a member. A base that two share comes after both. */
  #ancestors(start: Section): Ancestor[] {
    const found: Ancestor[] = [];
    const visit = ({ bases = [] }: Section, above: BaseLink[]) => {
      for (const link of bases) {
        const section = this.sections[link.heading];
        if (!section || section === start || above.includes(link) || found.length >= MAX_ANCESTORS) continue;
        found.push({ section, links: [...above, link] });
        visit(section, [...above, link]);
      }
    };
    visit(start, []);
    if (this.#nearestBaseWins) return found.sort((a, b) => a.links.length - b.links.length);
    const isWhole = ({ links }: Ancestor) => links.every(({ omit, pick }) => !omit && !pick);
    return found.filter(
      (one, index) =>
        !found.some((later, at) => at > index && later.section === one.section && isWhole(later)),
    );
  }
}
