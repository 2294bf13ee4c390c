// Each job has our call, the cheapest sensible calls of plain read, grep and edit tools, and the facts that both must give.
import { join } from "node:path";
import { peer } from "../harness.js";
import { unpack } from "../libraries/packages.js";

export const projects = () => [
  {
    language: "Python",
    source: join(unpack("python3-click"), "lib/python3/dist-packages/click"),
    glob: "*.py",
    file: "core.py",
    topLevel: "^(class|def) [A-Za-z]",
    declaration: "^\\s*(class|def) ",
    central: ["Context", "echo"],
    name: "resolve_command",
    definition: "def resolve_command",
    lastLine: "return cmd_name if cmd else None",
    callers: ["invoke", "_resolve_context"],
    replacement: "    def resolve_command(self, ctx, args):\n        return None, None, args",
  },
  {
    language: "Go",
    source: join(unpack("golang-github-spf13-cobra-dev"), "share/gocode/src/github.com/spf13/cobra"),
    glob: "*.go,!*_test.go",
    file: "command.go",
    topLevel: "^(type|func) [A-Z]",
    declaration: "^(type|func) ",
    central: ["Command struct"],
    name: "ParseFlags",
    definition: "func .* ParseFlags\\(",
    lastLine: "return err",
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
    central: ["class Observable", "class Subscription"],
    name: "_trySubscribe",
    definition: "protected _trySubscribe",
    lastLine: "sink.error(err)",
    callers: ["subscribe"],
    replacement:
      "  protected _trySubscribe(sink: Subscriber<T>): TeardownLogic {\n    return this._subscribe(sink);\n  }",
  },
];

export function jobsFor(project) {
  const { glob, file, name, definition, declaration } = project;
  const symbol = `${file}#${name}`;
  const readFunction = (grep) => grep({ pattern: definition, path: file, after: 40 });
  return {
    orient: {
      ours: ["fs_list", { symbols: true }],
      plain: ({ grep }) => grep({ pattern: project.topLevel, glob }),
      facts: project.central,
    },
    "see what a file holds": {
      ours: ["fs_read", { paths: [file], outline: true }],
      plain: ({ grep }) => grep({ pattern: declaration, path: file }),
      facts: [name],
    },
    "find a definition": {
      ours: ["fs_search", { pattern: name, definitions: true }],
      plain: ({ grep }) => grep({ pattern: definition }),
      facts: [file, `${name}(`],
    },
    "read a function": {
      ours: ["fs_read", { paths: [symbol] }],
      plain: ({ grep }) => readFunction(grep),
      facts: [name, project.lastLine],
    },
    "name its callers": {
      ours: ["fs_search", { pattern: `\\.${name}\\(`, glob }],
      // The second call finds the function that holds each hit.
      plain: ({ grep }) => {
        const calls = grep({ pattern: `\\.${name}\\(`, glob });
        return calls + grep({ pattern: declaration, path: calls.match(/^\S+\.\w+$/gm) });
      },
      facts: project.callers,
    },
    "replace a function": {
      ours: ["fs_edit", { edits: [{ path: symbol, new: project.replacement }] }],
      plain: ({ grep, edit }) => {
        const lines = readFunction(grep)
          .replace(/^\d+[:-]/gm, "")
          .split("\n");
        const last = lines.findIndex((line) => line.includes(project.lastLine));
        return edit({ path: file, old: lines.slice(0, last + 1).join("\n"), new: project.replacement });
      },
      facts: [`Edited ${file}`],
    },
  };
}
