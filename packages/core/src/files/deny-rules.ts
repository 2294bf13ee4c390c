// What the person has denied: `--deny`, and the rules in Claude Code's settings that name a path.
// Their syntax is at https://code.claude.com/docs/en/permissions#read-and-edit
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, parse, resolve, sep } from "node:path";
import { decodeText } from "../media/text.ts";
import { globFilter } from "../text/glob.ts";
import { homeFolder, quietly, realPath, relativeInside, withDrive } from "./paths.ts";
import type { Access } from "./policy.ts";

type Environment = Readonly<Record<string, string | undefined>>;

interface Rule {
  /** How an error names it. */
  source: string;
  /** An `Edit` rule leaves reading alone. */
  writesOnly: boolean;
  covers(path: string): boolean;
}

interface SettingsFile {
  path: string;
  /** Where a rule with one leading slash starts. */
  anchor: string;
  /** Where a relative rule starts. */
  projects: readonly string[];
}

const MANAGED_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  linux: "/etc/claude-code/managed-settings.json",
  darwin: "/Library/Application Support/ClaudeCode/managed-settings.json",
  win32: "C:\\Program Files\\ClaudeCode\\managed-settings.json",
};
// Not JSON.parse: a stray comma or a half-saved file must not switch the rules off.
const DENY_LIST = /"deny"\s*:\s*\[((?:"(?:\\.|[^"\\])*"|[^\]"])*)/g;
const PATH_RULE = /"(Read|Edit)\(((?:\\.|[^"\\])+)\)"/g;

export class DenyRules {
  readonly #home: string;
  readonly #fromFlags: readonly Rule[];
  readonly #userFiles: readonly SettingsFile[];
  /** Folders whose `.claude` may hold a project's settings. */
  readonly #folders: readonly string[];
  #rules: readonly Rule[] = [];
  #loaded: string | undefined;

  constructor(roots: readonly string[], globs: readonly string[], env: Environment) {
    this.#home = realPath(homeFolder(env));
    const named =
      env.CLAUDE_PROJECT_DIR && isAbsolute(env.CLAUDE_PROJECT_DIR) ? [realPath(env.CLAUDE_PROJECT_DIR)] : [];
    const starts = [...named, ...roots];
    // A server may be given only a part of the project, such as its `docs`.
    this.#folders = [...new Set(starts.flatMap(withParents))].filter(
      (folder) => folder !== this.#home || starts.includes(folder),
    );
    const isProject = (folder: string) =>
      [".git", ".claude", "ferrule.json"].some((name) => existsSync(join(folder, name)));
    const projects = [...new Set([...starts, ...this.#folders.filter(isProject)])];
    const user = [
      join(env.CLAUDE_CONFIG_DIR || join(this.#home, ".claude"), "settings.json"),
      MANAGED_SETTINGS[process.platform] ?? [],
    ];
    this.#userFiles = user.flat().map((path) => ({ path, anchor: dirname(path), projects }));
    this.#fromFlags = globs.map((glob) => ({
      source: `--deny ${glob}`,
      writesOnly: false,
      covers: this.#globTest(glob, projects),
    }));
  }

  /** Reads the settings again if any of them changed. */
  refresh(): void {
    const projectFiles = this.#folders
      .filter((folder) => existsSync(`${folder}${sep}.claude`))
      .flatMap((anchor) =>
        ["settings.json", "settings.local.json"].map((name) => ({
          path: join(anchor, ".claude", name),
          anchor,
          projects: [anchor],
        })),
      );
    const files = [...this.#userFiles, ...projectFiles].map((file) => ({ file, text: textOf(file.path) }));
    const state = files.map(({ file, text }) => text && `${file.path}\0${text}`).join("\0");
    if (state === this.#loaded) return;
    this.#rules = [...this.#fromFlags, ...files.flatMap(({ file, text }) => this.#rulesIn(text, file))];
    this.#loaded = state;
  }

  /** A text that differs whenever the rules do. */
  get version(): string {
    return this.#loaded ?? "";
  }

  /** Names the rule that denies this, if one does. */
  ruleAgainst(path: string, access: Access): string | undefined {
    return this.#rules.find(({ writesOnly, covers }) => (access === "write" || !writesOnly) && covers(path))
      ?.source;
  }

  #rulesIn(text: string, file: SettingsFile): Rule[] {
    const entries = [...text.matchAll(DENY_LIST)]
      .flatMap(([, list = ""]) => [...list.matchAll(PATH_RULE)])
      .map(([, tool, escaped]) => ({
        tool,
        pattern: String(quietly(() => JSON.parse(`"${escaped}"`)) ?? escaped).trim(),
      }));
    return entries.flatMap(({ tool, pattern }, index) => {
      if (pattern.startsWith("!")) return [];
      // As in `.gitignore`, a later `!` makes an exception, but not inside a folder that is denied whole.
      const exceptions = entries
        .slice(index + 1)
        .filter((later) => later.tool === tool && later.pattern.startsWith("!") && !/^~?\//.test(pattern))
        .map((later) => this.#ruleTest(later.pattern.slice(1), file));
      const matches = this.#ruleTest(pattern, file);
      const covers = (path: string) =>
        matches(path) && (!exceptions.some((isExcepted) => isExcepted(path)) || matches(dirname(path)));
      return { source: `${tool}(${pattern}) in ${file.path}`, writesOnly: tool === "Edit", covers };
    });
  }

  #ruleTest(pattern: string, { anchor, projects }: SettingsFile): Rule["covers"] {
    // `.gitignore` has no lists and no braces.
    const glob = pattern.replace(/(?<!\\)[,{}]/g, "\\$&");
    if (glob.startsWith("//")) return this.#globTest(glob.slice(1), []);
    return glob.startsWith("/") ? below([realPath(anchor)], glob) : this.#globTest(glob, projects);
  }

  #globTest(glob: string, projects: readonly string[]): Rule["covers"] {
    const slashed = sep === "/" ? glob : withDrive(glob.replace(/\\(?![,{}])/g, "/"));
    if (slashed.startsWith("~/")) return startingAt([this.#home], slashed.slice(2));
    if (slashed.startsWith("../")) return startingAt(projects, slashed);
    const { root } = parse(slashed);
    return root
      ? startingAt([resolve(root)], slashed.slice(root.length))
      : below(projects, slashed.replace(/^\.\//, ""));
  }
}

/** For a glob that starts at these very folders. Its plain folders are also taken where their links lead. */
function startingAt(folders: readonly string[], glob: string): Rule["covers"] {
  const [plain = ""] = /^(?:[^*?[{\\,/]+\/(?=.))*/.exec(glob) ?? [];
  const starts = folders.map((folder) => resolve(folder, plain));
  return below(
    [...new Set([...starts, ...starts.map((start) => realPath(start))])],
    `/${glob.slice(plain.length)}`,
  );
}

/** Tests whether a glob matches a path, or a folder that holds it, counted from any of these folders. */
function below(folders: readonly string[], glob: string): Rule["covers"] {
  // Without `/**`, a single name matches at any depth, as it does in Claude Code's deny rules.
  const name = glob.replace(/(?<=.)\/(?:\*\*)?$/, "");
  // The second form is for a name such as `[id]`.
  const forms = new Set([name, name.replace(/(?<!\\)[[\]]/g, "\\$&")]);
  const filters = [...forms].map((form) => globFilter(form, { ignoreCase: true, namesOnly: true }));
  return (path) =>
    folders.some((folder) => {
      for (
        let rest = relativeInside(folder, path) ?? "";
        rest;
        rest = rest.slice(0, Math.max(0, rest.lastIndexOf("/")))
      )
        if (filters.some((matches) => matches(rest))) return true;
      return false;
    });
}

function withParents(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...withParents(parent)];
}

function textOf(path: string): string {
  return (
    quietly(
      () => statSync(path, { throwIfNoEntry: false })?.isFile() && decodeText(readFileSync(path)).text,
    ) || ""
  );
}
