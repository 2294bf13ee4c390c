import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseCode } from "../code/index.ts";
import { hunksOf } from "./hunks.ts";
import { applyEdits, editFile, shortDiff } from "./index.ts";

const edit = (text, old, to, all = false) =>
  applyEdits(Buffer.from(text), [{ old, new: to, all }], "a.txt").toString();
const latin1 = (text) => Buffer.from(text, "latin1");

describe("applyEdits", () => {
  test.each([
    ["CRLF", "a\r\nb\r\nc\r\n", "a\nb", "a\nx\ny", "a\r\nx\r\ny\r\nc\r\n"],
    ["CR", "a\rb\r", "a\nb", "x\ny", "x\ry\r"],
    ["mixed ends", "a\nb\r\nc\nd\r\n", "a\nb\nc\nd", "a\nB\nc\nd", "a\nB\r\nc\nd\r\n"],
    ["a last line with no end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["a typed CR", "a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"],
    ["a typed CRLF in new", "a\r\nb\r\n", "a\n", "x\r\n", "x\r\nb\r\n"],
    ["a byte order mark", "\ufeffa\n", "a", "b", "\ufeffb\n"],
    ["dollar signs", "a\r\n", "a", "$& $$ $1", "$& $$ $1\r\n"],
  ])("changes only the match with %s", (_, text, old, to, expected) => {
    expect(edit(text, old, to)).toBe(expected);
  });

  test.each(["le", "be"])("keeps UTF-16%s", (order) => {
    const encode = (text) => {
      const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
      return order === "be" ? bytes.swap16() : bytes;
    };
    const edits = [{ old: "é\nb", new: "ü\nc" }];
    expect(applyEdits(encode("é\r\nb \ud800"), edits, "a")).toEqual(encode("ü\r\nc \ud800"));
  });

  test("a named encoding does not garble a file that is UTF-8", () => {
    const apply = (to) =>
      applyEdits(Buffer.from("café = 1"), [{ old: "1", new: to }], "a", { encoding: "windows-1252" });
    expect(() => apply("é")).toThrow("a is valid UTF-8");
    expect(apply("2").toString()).toBe("café = 2");
  });

  test("edits ASCII in an unknown encoding, and anything in a named one", () => {
    const bytes = latin1("caf\xe9 = 1\r\n\x80");
    expect(applyEdits(bytes, [{ old: "= 1", new: "= 2" }], "a")).toEqual(latin1("caf\xe9 = 2\r\n\x80"));
    const accent = [{ old: "café", new: "thé" }];
    expect(() => applyEdits(bytes, accent, "a")).toThrow("not valid UTF-8");
    expect(() => applyEdits(bytes, [{ old: "1", new: "é" }], "a")).toThrow("not valid UTF-8");
    const options = { encoding: "windows-1252" };
    expect(applyEdits(bytes, accent, "a", options)).toEqual(latin1("th\xe9 = 1\r\n\x80"));
    expect(() => applyEdits(bytes, [{ old: "1", new: "日" }], "a", options)).toThrow("does not fit");
  });

  test("never matches the second byte of a Shift JIS character", () => {
    const bytes = latin1("\x95\x5c a\\b");
    const edits = [{ old: "\\", new: "/", all: true }];
    expect(() => applyEdits(bytes, edits, "a")).toThrow("depends on its encoding");
    expect(applyEdits(bytes, edits, "a", { encoding: "shift_jis" })).toEqual(latin1("\x95\x5c a/b"));
  });

  test.each([
    ["x\r\ny\r\nx\r\n", "x", "occurs 2 times in a.txt, at lines 1, 3"],
    ["aaa", "aa", "occurs 2 times in a.txt, at line 1."],
    ["x\n".repeat(50), "x", "over 10 times"],
    ["x", "", "old is empty"],
    ["x\0", "x", "is not text"],
    ["😀", "\ud83d", "half of a character"],
    ["if a:\n\tgo()\n", "    go()", "tabs where old has spaces. Copy it exactly.\n2\t\tgo()"],
    ["one\ntwo\n", "1\tone\n2\ttwo", "leave out the line numbers"],
    ["a\nconst total = 12;\n", "const total = 13;", "2\tconst total = 12;"],
    ["a\n", "nothing like it", "Read the file again"],
  ])("explains a refusal in %j of %j", (text, old, message) => {
    expect(() => edit(text, old, "z")).toThrow(message);
  });

  test("applies edits in order and names the one that fails", () => {
    const edits = [
      { old: "a", new: "b" },
      { old: "b", new: "c" },
    ];
    expect(applyEdits(Buffer.from("a"), edits, "f").toString()).toBe("c");
    expect(() => applyEdits(Buffer.from("ab"), edits, "f")).toThrow("its edit 2 of 2");
  });

  test("gives the same text whatever the line end", () => {
    const text = (minLength) => fc.string({ unit: fc.constantFrom("a", "b", "é", "\n"), minLength });
    const property = fc.property(
      text(0),
      text(1),
      text(0),
      text(0),
      fc.constantFrom("\n", "\r\n", "\r"),
      (head, old, tail, to, end) => {
        const plain = `${head}${old}${tail}\n`;
        const expected = plain.split(old).join(to).replaceAll("\n", end);
        expect(edit(plain.replaceAll("\n", end), old, to, true)).toBe(expected);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 1000, endOnFailure: true });
  });
});

describe("shortDiff", () => {
  const diff = (before, after, options) => shortDiff(Buffer.from(before), Buffer.from(after), options);

  test("numbers the changed lines", () => {
    expect(diff("a\nb\nc\nd\n", "a\nx\ny\nc\n")).toEqual({
      added: 2,
      removed: 2,
      shown: 4,
      text: "-2\tb\n+2\tx\n+3\ty\n-4\td",
    });
  });

  test("folds a long run to its first and last line, and counts the rest", () => {
    expect(diff("a\n1\n2\n3\n4\n5\n6\nz\n", "a\nb\nz\n", { foldsRuns: true }).text).toBe(
      "-2\t1\n-7\t6\n+2\tb\n(4 more changed lines)",
    );
  });

  test("shows a changed line end", () => {
    expect(diff("a\r\n", "a\n").text).toBe('-1\ta [line end: "\\r\\n"]\n+1\ta [line end: "\\n"]');
  });

  test("shows where a long line changed, and counts what it leaves out", () => {
    const long = "x".repeat(5000);
    expect(diff(`${long}old${long}`, `${long}new${long}`).text).toMatch(
      /^-1\t…x{40}oldx+…\n\+1\t…x{40}newx+…$/,
    );
    expect(diff("a\n".repeat(9), "b\n".repeat(9), { maxLines: 2 }).text).toBe(
      "-1\ta\n+1\tb\n(16 more changed lines)",
    );
  });
});

test("a diff's hunks turn the old text into the new, also past one window", () => {
  const patched = (before, after) => {
    const lines = before.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
    for (const { oldLine, removed, added } of [...hunksOf(Buffer.from(before), Buffer.from(after))].reverse())
      expect(lines.splice(oldLine - 1, removed.length, ...added)).toEqual(removed);
    return lines.join("");
  };
  const text = fc.string({ unit: fc.constantFrom("a", "b", "\n", "\n", "\r") });
  fc.assert(
    fc.property(text, text, (before, after) => patched(before, after) === after),
    { seed: 1, numRuns: 2000 },
  );
  const long = Array.from({ length: 120_000 }, (_, index) => `${index}\n`).join("");
  const { text: rows } = shortDiff(Buffer.from(`a\n${long}b\n`), Buffer.from(`${long}c\n`));
  expect(rows).toBe("-1\ta\n-120002\tb\n+120001\tc");
});

test("a large file is edited as a small one is", async () => {
  const filler = "é and more\r\n".repeat(200_000);
  const bytes = Buffer.from(`\ufeffone\r\n${filler}two\r\ntwice\r\n${filler}twice`);
  const edits = [
    { old: "one", new: "1\n" },
    { old: "more\ntwo\n", new: "2\n" },
    { old: "twice", new: "→", all: true },
  ];
  expect((await editFile(bytes, edits, "a")).equals(applyEdits(bytes, edits, "a"))).toBe(true);
  await expect(editFile(bytes, [{ old: "twice", new: "" }], "a")).rejects.toThrow("lines 200003, 400004");
});

test("replacing any symbol with its own text changes no byte, in any encoding and line ends", async () => {
  const sources = {
    "a.ts":
      "/** É. */\n@sealed\nexport class A {\n  #x = 1; // one\n\n  get y() {\n\treturn `\n😀`;\n  }\n}\nconst f = () => 1;",
    "a.py": '# É\nclass A:\n    @staticmethod\n    def f():\n        """a\nb"""\n\n    def g(self): pass  \n',
    "a.go": "package a\n\n// F é.\nfunc (a *A) F() {\n\treturn\n}\n\ntype A struct{ x int }\n",
  };
  const ends = fc.array(fc.constantFrom("\n", "\r\n", "\r"), { minLength: 1, maxLength: 3 });
  const form = fc.constantFrom(["", "utf8"], ["\ufeff", "utf8"], ["\ufeff", "utf16le"]);
  const file = fc.constantFrom(...Object.entries(sources));
  const property = fc.asyncProperty(file, ends, form, async ([path, source], ends, [mark, encoding]) => {
    let line = 0;
    const text = source.replace(/\n+/g, (run) => ends[line++ % ends.length].repeat(run.length));
    const bytes = Buffer.from(mark + text, encoding);
    const { symbols } = await parseCode(path, source);
    expect(symbols.length).toBeGreaterThan(1);
    for (const { qualifiedName, start, end } of symbols)
      expect(await editFile(bytes, [{ symbol: qualifiedName, new: source.slice(start, end) }], path)).toEqual(
        bytes,
      );
  });
  await fc.assert(property, { seed: 1, numRuns: 60, endOnFailure: true });
});
