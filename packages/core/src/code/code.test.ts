import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { estimateTokens } from "../text/tokens.ts";
import {
  addedSyntaxErrors,
  definitionsAt,
  importsOf,
  importText,
  MAX_CODE_LENGTH,
  outline,
  parseCode,
  readSymbol,
  repositoryMap,
  splitSymbol,
  symbolAt,
  symbolEdit,
  syntaxWarning,
} from "./index.ts";

async function show(page) {
  const rows = [];
  const omitted = [];
  const view = {
    signal: new AbortController().signal,
    leftOut: (...words) => omitted.push(words.join(" | ")),
  };
  let heading: string | undefined;
  for await (const { content, headings } of page.entries(undefined, view)) {
    if (headings?.[0] !== heading) rows.push(headings[0]);
    heading = headings?.[0];
    rows.push(content);
  }
  return { text: rows.join("\n"), omitted: omitted.join("\n") };
}

async function replaced(path, text, name, replacement) {
  const edit = await symbolEdit(path, text, name, replacement);
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

// Each has a method `Shop.buy` with the comment "Café 🍰", which takes up the lines given.
const SAMPLES = [
  ["a.ts", "export class Shop {\n  /** Café 🍰 */\n  @log()\n  buy(n: number) {\n  }\n}\n", 2, 5],
  ["a.tsx", "class Shop {\n  // Café 🍰\n  buy = () => <b>é</b>;\n}\n", 2, 3],
  ["a.js", "function Shop() {}\n// Café 🍰\nShop.prototype.buy = function (n) {\n};\n", 2, 4],
  ["a.py", 'class Shop:\n    @log\n    def buy(self):\n        """Café 🍰"""\n\nx = 1\n', 2, 4],
  ["a.go", "package a\n\n// Café 🍰\nfunc (s *Shop[T]) buy() {\n}\n", 3, 5],
  ["a.rs", "impl<T> Sell for a::Shop<T> {\n    /// Café 🍰\n    #[inline]\n    fn buy(&self) {}\n}\n", 2, 4],
  ["A.java", "class Shop {\n  /** Café 🍰 */\n  @Override\n  public void buy() {}\n}\n", 2, 4],
  ["A.cs", "class Shop {\n  /// Café 🍰\n  [Obsolete]\n  public void buy() {}\n}\n", 2, 4],
  ["a.c", "struct Shop {\n  /* Café 🍰 */\n  int (*buy)(void);\n};\n", 2, 3],
  ["a.cpp", "// Café 🍰\ntemplate <class T>\nint &Shop<T>::buy(int n) {\n}\n", 1, 4],
  ["a.h", "class Shop {\n  // Café 🍰\n  int buy() const;\n};\n", 2, 3],
  ["a.rb", "class Shop\n  # Café 🍰\n  def buy(n)\n    n\n  end\nend\n", 2, 5],
  ["a.php", "<?php\nclass Shop {\n  /** Café 🍰 */\n  #[Pure]\n  function buy() {}\n}\n", 3, 5],
];
const SAVED_AS = [
  (text) => text,
  (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  (text) => text.replaceAll("\n", "\r"),
];

test.each(SAMPLES)(
  "%s gives a member with its comment, however it is saved",
  async (path, source, firstLine, lastLine) => {
    for (const text of SAVED_AS.map((save) => save(source))) {
      const code = await parseCode(path, text);
      const symbol = code.symbols.find(({ qualifiedName }) => qualifiedName === "Shop.buy");
      expect(symbol).toMatchObject({ doc: "Café 🍰", firstLine, lastLine });
      expect(symbol.signature).toMatch(/^(?![@#[/]).*buy/);
      expect(text.slice(symbol.nameStart, symbol.nameEnd)).toBe("buy");
      expect(definitionsAt(code, symbol.line)).toEqual([symbol]);
    }
  },
);

const TS = `import { a } from "./a.js";
export class A {
  #secret() {}
  convert(x: string) {
    const local = 1;
    return local;
  }
}
// About B.
export class B { convert() {} }
export const limit = 5, other = 6;
`;

describe("reading", () => {
  test("an outline has signatures and ranges, and no local variables", async () => {
    expect((await show(outline("a.ts", TS))).text).toMatch(
      /^2-8\texport class A\n3\t #secret\(\)\n4-7\t convert\(x: string\)\n9-10\texport class B\n/,
    );
    expect(symbolAt(await parseCode("a.ts", TS), 5).qualifiedName).toBe("A.convert");
  });

  test("a default export without a name is called default", async () => {
    const source = "export default function (a) {\n  return a;\n}\n";
    expect((await show(outline("a.js", source))).text).toBe("1-3\texport default function (a)");
    expect((await show(readSymbol("a.js", source, "default"))).text).toContain("return a");
  });

  test("namesakes all come, and a private name's # is optional", async () => {
    expect((await show(readSymbol("a.ts", TS, "convert"))).text).toMatch(
      /^#A.convert\n4\t.*#B.convert\n10\t/s,
    );
    for (const name of ["A.#secret", "A.secret", "#secret", "A#secret"])
      expect((await show(readSymbol("a.ts", TS, name))).text).toContain("3\t  #secret() {}");
    expect(splitSymbol("c#/a.ts#A.#secret")).toEqual({ path: "c#/a.ts", symbol: "A.#secret" });
    expect(splitSymbol("a.ts#L3-L4")).toEqual({ path: "a.ts#L3-L4" });
  });

  test.each(["C.convert", "A.convrt", "A.Convert"])(
    "%s is not found, and near names are listed",
    async (name) => {
      await expect(show(readSymbol("a.ts", TS, name))).rejects.toThrow(/^not_found: .*Near names: A.convert/);
    },
  );

  test.each([
    ["a.py", "x = 1\n".repeat(30_001), "over 30,000 symbols"],
    ["a.kt", "fun a() {}", "no grammar"],
    ["a.ts", "}}} ((( <<<", "does not parse near line 1"],
    ["a.js", " ".repeat(MAX_CODE_LENGTH + 1), "over the 4,000,000 characters"],
  ])("%s is shown as text when it cannot be parsed", async (path, source, why) => {
    const { text, omitted } = await show(outline(path, source));
    expect(text).toMatch(/^1\t/);
    expect(omitted).toContain(why);
  });

  test("deep nesting is survived", async () => {
    await parseCode("a.js", `${"function f(){".repeat(20_000)}${"}".repeat(20_000)}`);
    expect(await addedSyntaxErrors("a.js", "", "[".repeat(100_000))).toEqual([1]);
    expect((await parseCode("a.js", "function f() {}")).symbols).toHaveLength(1);
  });

  test("an outline of many short symbols stays within its share, and says what it lacks", async () => {
    const source = Array.from({ length: 900 }, (_, n) => `def f${n}(a): pass\n`).join("");
    const { text, omitted } = await show(outline("a.py", source));
    expect(estimateTokens(text)).toBeLessThan(estimateTokens(source) / 5);
    expect(omitted).toContain(`the ${900 - text.split("\n").length} shortest symbols`);
  });
});

describe("replacing", () => {
  const PY = "class A:\r\n    # Why.\r\n    @cached\r\n    def f(self):\r\n        return 1\r\n\r\nx = 1\r\n";

  test.each([
    "def f(self):\n    return 2\n",
    "    def f(self):\n        return 2",
    "def f(self):\n        return 2",
    "@cached\ndef f(self):\n    return 2",
    "# Why.\n@cached\ndef f(self):\n    return 2",
  ])("%j gets the symbol's indentation, comment and line ends", async (replacement) => {
    expect(await replaced("a.py", PY, "A.f", replacement)).toBe(PY.replace("return 1", "return 2"));
  });

  test("a namesake is picked by its line, and nothing is guessed", async () => {
    await expect(symbolEdit("a.ts", TS, "convert", "x")).rejects.toThrow("A.convert@4, B.convert@10");
    expect(await replaced("a.ts", TS, "convert@10", "b() {}")).toContain("class B { b() {} }");
    await expect(symbolEdit("a.c", "int a, b;", "a", "x")).rejects.toThrow("shares its declaration");
    const open = "function a() {\n  if (x) {\n}\nfunction b() {\n}\n";
    await expect(symbolEdit("a.js", open, "a", "function a() {}")).rejects.toThrow("does not parse");
  });

  test.each([
    [
      "a.py",
      "class C:\n\tdef m(self):\n\t\tpass\n",
      'def m(self):\n\t"""a\n\tb"""\n\ts = """a\nb"""',
      'class C:\n\tdef m(self):\n\t\t"""a\n\t\tb"""\n\t\ts = """a\nb"""\n',
    ],
    [
      "a.py",
      'class C:\n  def m(self):\n    s = """a\nb"""\n',
      "def m(self):\n  return 1",
      "class C:\n  def m(self):\n    return 1\n",
    ],
    [
      "a.ts",
      "class C {\n  m() {\n  }\n}\n",
      "m() {\n  f(`a\n\nb\n`);\n}",
      "class C {\n  m() {\n    f(`a\n\nb\n`);\n  }\n}\n",
    ],
    [
      "a.ts",
      "class C {\n  m() {\n  }\n}\n",
      "m() {\n    f(`a\nb`);\n  }",
      "class C {\n  m() {\n    f(`a\nb`);\n  }\n}\n",
    ],
    [
      "a.rs",
      "impl C {\n    fn m() {\n    }\n}\n",
      'fn m() {\n    f("a\nb", r"c\nd");\n}',
      'impl C {\n    fn m() {\n        f("a\nb", r"c\nd");\n    }\n}\n',
    ],
    [
      "a.rb",
      "class C\n  def m\n  end\nend\n",
      "def m\n  <<T\na\nT\nend",
      "class C\n  def m\n    <<T\na\nT\n  end\nend\n",
    ],
  ])("indenting leaves the inside of a string alone in %s", async (path, text, replacement, after) => {
    expect(await replaced(path, text, "m", replacement)).toBe(after);
  });

  test.each([
    ["a.py", "class C:\n\tdef m(self): pass\n\n\tdef n(self): pass\n", "", "class C:\n\tdef n(self): pass\n"],
    ["a.py", "x = 1\r\n\r\n\r\ndef m(): pass\r\n\r\n\r\ny = 1\r\n", "", "x = 1\r\n\r\n\r\ny = 1\r\n"],
    ["a.ts", "class C {\n  n() {}\n\n  // why\n  m() {}\n}\n", "", "class C {\n  n() {}\n}\n"],
    ["a.ts", "let a;\n\nfunction m() {}\n", "", "let a;\n"],
    ["a.ts", "let a;\nfunction m() {}\n\nlet b;\n", "", "let a;\n\nlet b;\n"],
    ["a.ts", "const o = {\n  m: () => 1,\n  n: () => 2,\n};\n", "", "const o = {\n  n: () => 2,\n};\n"],
    ["a.ts", "const m = 1, b = 2;", "", "const b = 2;"],
    ["a.ts", "const a = 1, m = 2;", "", "const a = 1;"],
    ["a.ts", "const a = 1, m = 2;", "m = 3", "const a = 1, m = 3;"],
    ["a.ts", "export const m = 1, b = 2;", "export const m = 5;", "export const m = 5, b = 2;"],
    ["a.ts", "export const m = 1, b = 2;", "export const m = 5, b = 2;", "export const m = 5, b = 2;"],
  ])("the text around a symbol stays whole: %s %j", async (path, text, replacement, after) => {
    expect(await replaced(path, text, "m", replacement)).toBe(after);
  });

  test("replacing any symbol with its own text changes no byte", async () => {
    const folder = join(import.meta.dirname, "../paging");
    const own = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    const files = fc.constantFrom(...SAMPLES, ...own.filter(([name]) => !name.includes(".test.")));
    await fc.assert(
      fc.asyncProperty(files, fc.constantFrom(...SAVED_AS), fc.nat(), async ([path, source], save, pick) => {
        const text = save(source);
        const { symbols } = await parseCode(path, text);
        const { qualifiedName, line, start, end } = symbols[pick % symbols.length];
        const asTyped = text.slice(start, end).replace(/\r\n?/g, "\n");
        expect(await replaced(path, text, `${qualifiedName}@${line}`, asTyped)).toBe(text);
      }),
      { seed: 15, numRuns: 150 },
    );
  });
});

test("only the syntax errors that a change added are named", async () => {
  const before = "function a() {\n  f(1 2);\n}\nfunction b() {\n  g(1);\n}\n";
  expect(await addedSyntaxErrors("a.js", before, `// New.\n${before.replace("f(", "h(")}`)).toEqual([]);
  expect(await syntaxWarning("a.js", before, before.replace("g(1)", "g(1"))).toMatch(/a\.js, near line 5\.$/);
  expect(await addedSyntaxErrors("a.txt", "", "{")).toEqual([]);
});

test.each([
  ["src/a.ts", '// import "./no"\nexport * from "../b.js";', "b.ts"],
  ["src/a.js", '\nconst b = require("./b");', "src/b/index.js"],
  ["p/q/a.py", "\nfrom ..b import c", "p/b.py"],
  ["p/q/a.py", "\nfrom p import b", "p/b.py"],
  ["cmd/a.go", 'package a\nimport "example.com/m/lib/b"', "lib/b"],
  ["src/a.rs", "\nmod b;", "src/a/b.rs"],
  ["src/p/A.java", "\nimport static q.B.c;", "src/q/B.java"],
  ["src/a.c", '\n#include "b.h"', "include/b.h"],
  ["lib/a.rb", '\nrequire_relative "b"', "lib/b.rb"],
  ["a.php", "<?php\nrequire __DIR__ . '/b.php';", "b.php"],
])("an import in %s has its line and what it may mean", async (path, text, target) => {
  const imports = await importsOf(path, text);
  expect(new Set(imports.map(({ line }) => line))).toEqual(new Set([2]));
  expect(imports.flatMap(({ candidates }) => candidates)).toContain(target);
  expect(importText(path, text)).toMatch(/\bb\b/i);
});

test.each([
  ["a.py", "from p import (  # (see below)\n    a,\n    wanted,\n)\nother = 1"],
  ["a.py", "from p import a, \\\r\n    wanted\r\nother = 1"],
  ["a.py", "from wanted \\\n    import a\nother = 1"],
  ["a.go", 'import (\n\t"a" // (old)\n\t"m/wanted"\n)\nvar other int'],
  ["a.js", "const other = await import(\n  `./wanted.js`\n);"],
  ["a.rb", 'require(\n  "wanted"\n)\nother = 1'],
])("the rough text of the imports in %s holds one that spans lines", (path, text) => {
  expect(importText(path, text)).toContain("wanted");
  expect(importText(path, text)).not.toContain("other");
});

describe("a map", () => {
  const files = {
    "README.md": "",
    "locked.py": undefined,
    "z/money.py": "def unused(): pass\ndef add_tax(price): pass\n",
  };
  files["words.py"] = "def price(): pass\n";
  for (let n = 0; n < 200; n++)
    files[`job${n}.py`] = `from z.money import add_tax\ndef job${n}(price): add_tax(price)\n`;

  test("starts with what is used most, and says what it lacks", async () => {
    const { text, omitted } = await show(repositoryMap(Object.keys(files), (path) => files[path]));
    expect(text).toMatch(/^z\/money.py\n(?:.*\n)?2\tdef add_tax\(price\)/);
    expect(estimateTokens(text)).toBeLessThan(1500);
    expect(omitted).toMatch(
      /locked.py \| too large or not readable.*used less.*1 file \| not in a language/s,
    );
  });

  test("shows tests only where there is nothing else", async () => {
    const small = {
      "a.go": "package a\nfunc Add() {}\n",
      "a_test.go": "package a\nfunc helper() { Add() }\n",
    };
    const mapOf = async (...paths) => (await show(repositoryMap(paths, (path) => small[path]))).text;
    expect(await mapOf("a.go", "a_test.go")).toBe("a.go\n2\tfunc Add()");
    expect(await mapOf("a_test.go")).toBe("a_test.go\n2\tfunc helper()");
  });

  test("stops at its limit, and says so", async () => {
    const paths = Array.from({ length: 20_050 }, (_, n) => `${n}.go`);
    expect((await show(repositoryMap(paths, () => ""))).omitted).toContain(
      "50 source files | past the 20,000",
    );
  });
});

test("an outline names a Go receiver once above a long run of its methods", async () => {
  const methods = [..."ABCDEF"].map((name) => `func (s *Shop) ${name}() {}`);
  const source = ["package a", ...methods, "func (c Cart) G() {}", "func H() {}"].join("\n");
  expect((await show(outline("a.go", source))).text).toBe(
    "func (s *Shop)\n2\t A()\n3\t B()\n4\t C()\n5\t D()\n6\t E()\n7\t F()\n8\tfunc (c Cart) G()\n9\tfunc H()",
  );
});

test("a signature keeps the spaces in its strings", async () => {
  const { symbols } = await parseCode("a.py", `def f(\n    gap='[ \\t]',\n    pad="  ",\n):\n    pass\n`);
  expect(symbols[0].signature).toBe(`def f(gap='[ \\t]', pad="  ")`);
});
