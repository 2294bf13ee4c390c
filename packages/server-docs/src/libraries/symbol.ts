import type { Section } from "../index/layout.ts";

/** Follows `a.b.c` from member to member, through the types that each extends or is declared as. */
function follow(sections: readonly Section[], [first = "", ...names]: string[]): Section | undefined {
  const titled = new Map(sections.toReversed().map((section) => [section.title, section]));
  let found = titled.get(first);
  for (const name of names) {
    // Grows while it is read, so the nearest type comes first.
    const owners = new Set(found && [found]);
    found = undefined;
    for (const { title, types = [] } of owners) {
      found = titled.get(`${title}.${name}`);
      if (found) break;
      const namespace = title.slice(0, title.lastIndexOf(".") + 1);
      for (const type of types) {
        const owner = titled.get(namespace + type) ?? titled.get(type);
        if (owner) owners.add(owner);
      }
    }
  }
  return found;
}

/** Takes `z.string` for `string` and, unless `exactly`, `parse` for `Schema.parse`, as code spells them. */
export function symbolIn(sections: readonly Section[], name: string, exactly: boolean): Section | undefined {
  const bare = name.replace(/\(\)$/, "").replaceAll(/#|\.prototype\./g, ".");
  const names = bare.split(".");
  const imported = names.slice(1);
  // A missing member must not be answered with a function of that name.
  const known = sections.some(
    ({ title, types }) => title === names[0] && (/^[A-Z]/.test(title) || types?.length),
  );
  return (
    sections.find(({ anchor }) => anchor === bare) ??
    follow(sections, names) ??
    (known
      ? undefined
      : (sections.find(({ title }) => title === imported.join(".")) ?? follow(sections, imported))) ??
    (exactly ? undefined : sections.find(({ title }) => title.endsWith(`.${bare}`)))
  );
}
