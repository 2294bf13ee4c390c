// Ranks files with PageRank, where a file links to those that define the names it uses.
import type { Language } from "./languages.ts";
import { nameHash, type ScannedNames } from "./name-scan.ts";

export interface ScannedFile extends ScannedNames {
  path: string;
  language: Language;
  /** Tests, examples and copied code count for less. */
  weight: number;
}

/** A name that more files define says nothing about which of them is meant. */
const MAX_DEFINERS = 20;
const DAMPING = 0.85;
const ITERATIONS = 20;

/** The words by which other files may import a file. */
function moduleOf({ path, language }: ScannedFile) {
  const folders = path.split("/");
  const stem = (folders.pop() as string).replace(/\..*/, "");
  const namesFolder = language.imports === "go" || /^(?:index|__init__|mod)$/.test(stem);
  return {
    folder: folders.join("/"),
    name: nameHash(namesFolder ? (folders.at(-1) ?? "") : stem),
    packages: folders.slice(-3).map(nameHash),
  };
}

function linksOf(files: readonly ScannedFile[]) {
  const modules = files.map(moduleOf);
  const definers = new Map<number, number[]>();
  for (const [index, { defined }] of files.entries()) {
    for (const name of defined) {
      const list = definers.get(name);
      if (list) list.push(index);
      else definers.set(name, [index]);
    }
  }
  return files.map((file, from) => {
    const [own, imported] = [new Set(file.defined), new Set(file.imported)];
    const { imports } = file.language;
    const mustImport = imports === "javascript" || imports === "python";
    /** How likely it is that a shared name means the other file's definition. */
    const likelihood = (to: number) => {
      const { folder, name, packages } = modules[to] as (typeof modules)[number];
      if (files[to]?.language.imports !== imports) return 0;
      if (imported.has(name) || (!mustImport && folder === modules[from]?.folder)) return 1;
      // A package passes on names from the files inside it.
      if (packages.some((word) => imported.has(word))) return 0.3;
      return mustImport || imports === "go" ? 0 : 0.2;
    };
    const weights = new Map<number, number>();
    for (const name of file.used) {
      const targets = definers.get(name);
      if (!targets || targets.length > MAX_DEFINERS || own.has(name)) continue;
      for (const to of targets) {
        const weight = (likelihood(to) * (files[to] as ScannedFile).weight) / targets.length;
        if (weight > 0) weights.set(to, (weights.get(to) ?? 0) + weight);
      }
    }
    const shares = Float32Array.from(weights.values(), Math.sqrt);
    // The added weight keeps a file with few links from passing all its rank along them.
    const total = shares.reduce((sum, share) => sum + share, 3);
    return { targets: Int32Array.from(weights.keys()), shares: shares.map((share) => share / total) };
  });
}

/** Gives the top files, best first, each with the files that use it. */
export function rankFiles(files: readonly ScannedFile[], limit: number) {
  const links = linksOf(files);
  let ranks = files.map(({ weight }) => weight);
  for (let round = 0; round < ITERATIONS; round++) {
    const next = files.map(({ weight }) => (1 - DAMPING) * weight);
    for (const [from, { targets, shares }] of links.entries()) {
      const passed = DAMPING * (ranks[from] as number);
      for (let link = 0; link < targets.length; link++)
        (next[targets[link] as number] as number) += passed * (shares[link] as number);
    }
    ranks = next;
  }
  return files
    .map(({ path, weight }, index) => ({ path, index, rank: (ranks[index] as number) * weight }))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, limit)
    .map(({ path, index, rank }) => ({
      path,
      rank,
      users: files.filter((_, from) => links[from]?.targets.includes(index)),
    }));
}
