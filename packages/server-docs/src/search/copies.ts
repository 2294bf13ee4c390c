import type { Candidate } from "../index/store.ts";
import type { Source } from "../sources/selection.ts";

export interface Match extends Candidate {
  source: Source;
  id: string;
}

const VERSION = /^(?:(?:version|release|ver)[-_]?v?|v)(\d+(?:[._]\w+)*)|^(\d+(?:\.(?:\d+|x))+)/i;
const PRERELEASE = /^-(?:alpha|beta|rc|pre|dev|next|canary)[\w.]*$/i;
const CHANNELS = new Map([
  ["latest", 3],
  ["stable", 3],
  ["current", 3],
  ["next", -1],
]);

/** Reads a folder's name as a version: numbers that sort by age. */
function versionOf(folder: string): number[] | undefined {
  const channel = CHANNELS.get(folder.toLowerCase());
  if (channel) return [channel];
  const [found = "", prefixed, bare] = VERSION.exec(folder) ?? [];
  const suffix = folder.slice(found.length);
  if (!found || (suffix && !PRERELEASE.test(suffix))) return undefined;
  const numbers = (prefixed ?? (bare as string)).split(/[._]/).map((part) => Number.parseInt(part, 10) || 0);
  return [1, ...[...numbers, 0, 0, 0].slice(0, 4), suffix ? 0 : 1];
}

/** Splits the version off a folder's path. A page outside every versioned folder counts as newer than the releases. */
function splitVersion(path: string): { family: string; version: number[] } {
  const names = path.split("/");
  const versions = names.map(versionOf);
  const folders = names.filter((_, at) => !versions[at]).map((name) => name.replace(/^versioned_/, ""));
  const version = versions.flatMap((numbers) => numbers ?? []);
  return { family: folders.join("/"), version: version.length > 0 ? version : [2] };
}

function newestFirst(a: number[], b: number[]): number {
  const at = a.findIndex((number, index) => number !== b[index]);
  return at < 0 ? 0 : (b[at] ?? 0) - (a[at] as number);
}

/** Groups the same text under several names, and one page in several versions. Each group is newest first. */
export function groupCopies(matches: readonly Match[]): Match[][] {
  type Group = { match: Match; version: number[] }[];
  const byKey = new Map<string, Group>();
  const folders = new Map<string, ReturnType<typeof splitVersion>>();
  const groups: Group[] = [];
  for (const match of matches) {
    const cut = match.id.lastIndexOf("/") + 1;
    const folder = match.id.slice(0, cut);
    const place = folders.get(folder) ?? splitVersion(folder);
    folders.set(folder, place);
    const { family, version } = place;
    const keys = [
      `${match.number} ${match.hash}`,
      `${match.number}\n${match.title}\n${family}${match.id.slice(cut)}`,
    ];
    const group = keys.map((key) => byKey.get(key)).find(Boolean) ?? [];
    if (group.length === 0) groups.push(group);
    group.push({ match, version });
    for (const key of keys) byKey.set(key, group);
  }
  return groups.map((group) =>
    group
      .sort((a, b) => newestFirst(a.version, b.version) || a.match.id.length - b.match.id.length)
      .map(({ match }) => match),
  );
}
