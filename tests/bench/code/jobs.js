// Each job has our call, the cheapest sensible calls of plain read, grep and edit tools, and the facts that both must give.
// `plain` yields the calls of one turn, each `[tool, arguments]`, and gets their replies.
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { peer, requireFacts } from "../harness.js";
import { unpack } from "../libraries/packages.js";

export const projects = () => [
  {
    language: "Python",
    source: join(unpack("python3-click"), "lib/python3/dist-packages/click"),
    glob: "*.py",
    file: "core.py",
    topLevel: "^(class|def) [A-Za-z]",
    declaration: "^\\s*(class|def) ",
    signature: "^ *(class|def) (?s:.*?):( +#.*)?$",
    wrapped: "declaration_order: t.Sequence",
    central: ["Context", "echo"],
    owner: "MultiCommand",
    namesake: {
      file: "types.py",
      symbol: "Choice.convert",
      owner: "^class Choice|def convert",
      fact: "normed_choices",
    },
    renamed: ["make_str", "as_text", "utils.py"],
    searches: ["[eE]rror\\(", "isinstance", "ctx\\.params", "TODO|XXX|deprecated"],
    name: "resolve_command",
    definition: "def resolve_command",
    lastLine: "return cmd_name if cmd else None",
    end: "        return cmd_name if",
    callers: ["invoke", "_resolve_context"],
    replacement: "    def resolve_command(self, ctx, args):\n        return None, None, args",
  },
  {
    language: "Go",
    source: join(unpack("golang-github-spf13-cobra-dev"), "share/gocode/src/github.com/spf13/cobra"),
    glob: "*.go,!*_test.go",
    file: "command.go",
    topLevel: "^(type|func( \\(.*?\\))?) [A-Z]",
    declaration: "^(type|func) ",
    signature: "^(type|func) ",
    wrapped: "ParseFlags(args []string) error",
    central: ["Command struct", "AddCommand("],
    owner: "Command",
    namesake: {
      file: "command.go",
      symbol: "Command.Flags",
      owner: "^func .* Flags\\(",
      fact: "return c.flags",
    },
    renamed: ["stringInSlice", "containsString", "args.go"],
    searches: ["[eE]rror\\(", "Fprintf", "c\\.parent", "TODO|XXX|deprecated"],
    name: "ParseFlags",
    definition: "func .* ParseFlags\\(",
    lastLine: "return err",
    end: "}",
    callers: ["Traverse", "execute", "getCompletions"],
    replacement: "func (c *Command) ParseFlags(args []string) error {\n\treturn nil\n}",
  },
  {
    language: "TypeScript",
    source: join(peer("rxjs", "7.8.2"), "src"),
    glob: "*.ts",
    file: "internal/Observable.ts",
    topLevel: "^export (class|interface) ",
    declaration: "^(export )?(class|function) |^  (protected )?\\w+(<.*>)?\\(",
    signature: "^(export )?(class|function) |^  (protected )?\\w+(<.*>)?\\((?s:.*?)[;{]$",
    wrapped: "complete?: (() => void) | null",
    central: ["class Observable", "class Subscription"],
    owner: "Observable",
    namesake: {
      file: "internal/Subject.ts",
      symbol: "AnonymousSubject.next",
      owner: "^export class|^  next\\(",
      fact: "destination?.next",
    },
    renamed: ["arrRemove", "removeItem", "Subscription.ts"],
    searches: ["[eE]rror\\(", "isFunction\\(", "this\\.closed", "TODO|XXX|deprecated"],
    name: "_trySubscribe",
    definition: "protected _trySubscribe",
    lastLine: "sink.error(err)",
    end: "  }",
    callers: ["subscribe"],
    replacement:
      "  protected _trySubscribe(sink: Subscriber<T>): TeardownLogic {\n    return this._subscribe(sink);\n  }",
  },
];

const filesIn = (hits) => [...new Set(hits.match(/^[\w/]+\.(?:py|go|ts)\b/gm))];

/** A job that plain tools do in one call. */
const oneGrep = (args) =>
  function* () {
    yield [["grep", args]];
  };

export function jobsFor(project) {
  const { glob, file, name, definition, declaration, namesake } = project;
  const symbol = `${file}#${name}`;
  const readFunction = { pattern: definition, path: file, after: 40 };
  const call = `\\.${name}\\(`;
  const [from, to, user] = project.renamed;
  return {
    orient: {
      ours: ["fs_list", { symbols: true }],
      plain: oneGrep({ pattern: project.topLevel, glob }),
      facts: project.central,
    },
    "list a file's signatures": {
      ours: ["fs_read", { paths: [file], outline: true }],
      plain: oneGrep({
        pattern: project.signature,
        path: file,
        multiline: project.signature.includes("(?s") || undefined,
      }),
      facts: [name, project.wrapped],
    },
    "find a method and its class": {
      ours: ["fs_search", { pattern: definition }],
      *plain() {
        const [hits] = yield [["grep", { pattern: definition }]];
        // A Go method names its type itself.
        if (project.language !== "Go")
          yield filesIn(hits).map((path) => ["grep", { pattern: "^(export )?class ", path }]);
      },
      facts: [file, `${name}(`, project.owner],
    },
    "read a function": {
      ours: ["fs_read", { paths: [symbol] }],
      plain: oneGrep(readFunction),
      facts: [name, project.lastLine],
    },
    "read one class's method": {
      ours: ["fs_read", { paths: [`${namesake.file}#${namesake.symbol}`] }],
      *plain() {
        const [hits] = yield [["grep", { pattern: namesake.owner, path: namesake.file }]];
        const [owner, method] = namesake.symbol.split(".");
        const [, line] = new RegExp(`^(\\d+):.*\\b${method}\\(`, "m").exec(
          hits.slice(hits.lastIndexOf("\n", hits.indexOf(owner)) + 1),
        );
        yield [["read", { path: namesake.file, line: Number(line), lines: 40 }]];
      },
      facts: [namesake.fact],
    },
    "name a function's callers": {
      ours: ["fs_search", { pattern: call, glob }],
      *plain() {
        const [hits] = yield [["grep", { pattern: call, glob }]];
        yield filesIn(hits).map((path) => ["grep", { pattern: declaration, path }]);
      },
      facts: project.callers,
    },
    "rename a function": {
      ours: ["fs_replace", { pattern: from, to, word: true }],
      *plain() {
        // The hits show that no longer name holds this one.
        const [hits] = yield [["grep", { pattern: from }]];
        yield filesIn(hits).map((path) => ["edit", { path, old: from, new: to, all: true }]);
      },
      facts: [user],
      leaves: (text) => !text.includes(from) && text.includes(to),
    },
    "replace a function": {
      ours: ["fs_edit", { edits: [{ path: symbol, new: project.replacement }] }],
      *plain() {
        const [hits] = yield [["grep", readFunction]];
        const lines = hits.replace(/^\d+[:-]/gm, "").split("\n");
        const end = lines.findIndex((line) => line.startsWith(project.end));
        yield [["edit", { path: file, old: lines.slice(0, end + 1).join("\n"), new: project.replacement }]];
      },
      facts: [file],
      leaves: (text) => text.includes(project.replacement),
    },
  };
}

/** Runs `work` on a copy of a project's source, which is deleted afterwards. */
export async function inCopy(source, work, copies = 1) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-code-")));
  const folder = join(top, "project");
  for (let copy = 0; copy < copies; copy++)
    cpSync(source, copies > 1 ? join(folder, `p${copy}`) : folder, { recursive: true });
  try {
    return await work(folder);
  } finally {
    rmSync(top, { recursive: true });
  }
}

/** Throws unless the replies hold a job's facts, and the files are as the job must leave them. */
export function checkJob(name, { facts, leaves }, replies, folder) {
  requireFacts(name, replies, facts);
  if (!leaves) return;
  const sources = readdirSync(folder, { recursive: true }).filter((path) => /\.(?:py|go|ts)$/.test(path));
  const text = sources.map((path) => readFileSync(join(folder, path), "utf8")).join("\n");
  if (!leaves(text)) throw new Error(`${name}: the files are not as the job must leave them`);
}
