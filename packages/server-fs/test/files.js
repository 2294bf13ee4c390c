import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const scratchFolder = (under = tmpdir()) => realpathSync(mkdtempSync(join(under, "ferrule-fs-")));

/** Writes files by name. A name that ends in `/` is a folder, and `{ link }` is a symbolic link. */
export function plant(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(name.endsWith("/") ? path : dirname(path), { recursive: true });
    if (typeof content.link === "string") symlinkSync(content.link, path);
    else if (!name.endsWith("/")) writeFileSync(path, content);
  }
}

/** Every name below a folder, with its mode and its bytes or target. */
export function snapshot(folder, prefix = "") {
  const entries = readdirSync(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const body = stats.isSymbolicLink()
      ? readlinkSync(path)
      : stats.isFile()
        ? readFileSync(path, "latin1")
        : "";
    const below = stats.isDirectory() ? Object.entries(snapshot(path, `${prefix}${name}/`)) : [];
    return [[prefix + name, `${stats.mode.toString(8)} ${body}`], ...below];
  });
  return Object.fromEntries(entries);
}

/** Numbers from 0 up to `bound`, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const undoId = (text) => /undo=(\w+)/.exec(text)?.[1];
