import { estimateTokens } from "@ferrule/core/text";
import { expect, test } from "vitest";
import { docs } from "../../test/world.js";

test("a long document has an outline, sections and pages", async () => {
  const sections = Array.from(
    { length: 200 },
    (_, at) => `## Step ${at}\n\n${`Word${at} goes here. `.repeat(60)}\n`,
  );
  const text = `# Manual\n\n${sections.join("\n")}`;
  const { call, read, pages } = await docs({ "m.md": text });
  expect((await call("docs_read", { refs: ["m.md"], outline: true })).text).toMatch(/\n #Step 7 \(\d+\)\n/);
  expect(await read("m.md#Step 7")).toBe(await read("m.md#step-7"));
  expect(await read("m.md#step-7")).toMatch(/^m.md#step-7\n> ## Step 7\n>\n> (Word7 goes here\. ?)+$/);
  const replies = await pages("docs_read", { refs: ["m.md"] });
  for (const reply of replies) expect(estimateTokens(reply.text)).toBeLessThanOrEqual(8000);
  const quoted = replies.flatMap((reply) => reply.text.split("\n").filter((line) => line.startsWith(">")));
  expect(quoted.map((line) => line.slice(2)).join("\n")).toBe(text.trimEnd());
});

test("similar and odd names stay distinct, and a bad ref is reported in its place", async () => {
  const files = {
    "my_file.md": "one",
    "my-file.md": "two",
    "°.md": "three",
    "c#.md": "# A\nfour",
    "t.txt": "a\nb\nc\n",
  };
  const { read, root } = await docs(files);
  expect(
    await read("my_file.md", `${root}/my-file.md`, "docs://documents/%C2%B0.md", "c#.md#a", "t.txt#L2"),
  ).toBe("my_file.md\n> one\nmy-file.md\n> two\n°.md\n> three\nc#.md#a\n> # A\n> four\nt.txt#L2\n> b");
  expect(await read("x/my_file", "c#.md#b", "t.txt#p2", "t.txt#L9", "°.md")).toMatch(
    /^not_found: .*Try my_file.md.\nnot_found: .*Try #a.\ninvalid: .*no pages.*\ninvalid: .*past the end.*\n°.md\n> three$/,
  );
});
