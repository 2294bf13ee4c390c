import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { encode } from "bmp-ts";
import sharp from "sharp";
import { Header } from "tar/header";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { docx, pdf, pptx, SCAN, textAt } from "../../test/documents.js";
import { sheetRows, workbookFiles, zip } from "../../test/office.js";
import { define } from "../index.ts";
import { connect } from "../testing/index.ts";
import { ConversionCache } from "./cache.ts";
import { file } from "./content.ts";

let current = [];

const { tool, server } = define({ name: "t", setup: () => ({}), context: () => ({}) });
const read = tool({
  name: "read",
  effect: "read",
  description: "Reads the file.",
  input: {},
  run: () => file(...current),
});
const session = await connect(server({ version: "1.0.0", instructions: "For tests.", tools: [read] }), {
  maxTokens: 1000,
});
afterAll(() => session.close());

function pages(...args) {
  current = args;
  return session.pages("t_read");
}
const show = async (...args) => (await pages(...args)).map(({ text }) => text).join("\n");
const imagesIn = (replies) =>
  replies.flatMap(({ content }) => content.filter(({ type }) => type === "image"));

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-media-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const book = pdf(
  Array.from({ length: 35 }, (_, at) => [
    `# Chapter ${at + 1}`,
    ...Array.from({ length: 12 }, (_, line) => `Line ${line} of page ${at + 1}.`),
  ]),
);

test("paging through a PDF gives each line once, below its page", async () => {
  const replies = await pages(book, "a.pdf");
  expect(replies.length).toBeGreaterThan(3);
  const lines = replies.flatMap(({ text }) => text.match(/^> Line.*/gm));
  expect([lines.length, new Set(lines).size]).toEqual([420, 420]);
  for (const { text } of replies)
    expect(text).toMatch(/^\(converted to Markdown, 35 pages\)\n\[page \d+\]\n/);
  expect(replies[0].text).toMatch(/^More: pages \d+-35/m);
});

test("a fragment names pages or a heading, and a wrong one says what there is", async () => {
  const labels = async (fragment) =>
    (await show(book, "a.pdf", { fragment })).match(/\[page \d+\]/g).join("");
  expect(await labels("p10-11")).toBe("[page 10][page 11]");
  expect(await labels("p34-")).toBe("[page 34][page 35]");
  expect(await labels("chapter-7")).toBe("[page 7]");
  for (const fragment of ["p36", "p0", "p5-2", "p99999999999999999999"])
    expect(await show(book, "a.pdf", { fragment })).toBe(
      "invalid: a.pdf has 35 pages. Ask for a range within #p1-35.",
    );
  expect(await show(book, "a.pdf", { fragment: "Index" })).toMatch(/^not_found: .*Try #chapter-1,/);
  expect(await show(book, "a.pdf", { outline: true, fragment: "p2-3" })).toBe(
    "(outline, 35 pages)\n#Chapter 2 (p2)\n#Chapter 3 (p3)",
  );
  expect(await show(pptx(["One", "Two"]), "a.pptx", { fragment: "p2" })).toBe(
    "(converted to Markdown)\n[slide 2]\n> Two",
  );
  expect(await show(docx(["One"]), "a.docx", { fragment: "p1" })).toContain("has no fixed pages");
});

test("a range shows the line that a pattern numbered", async () => {
  const [, number] = /^(\d+)\tLine 3 of page 22\./m.exec(
    await show(book, "a.pdf", { pattern: "Line 3 of page 22" }),
  );
  const range = { first: Number(number), last: Number(number) };
  expect(await show(book, "a.pdf", { range })).toBe(
    `(converted to Markdown)\n[page 22]\n${number}\tLine 3 of page 22.`,
  );
});

test("a pattern finds a word that a line break divides", async () => {
  const content = textAt(72, 700, "yearly mainte-") + textAt(72, 688, "nance of pumps");
  expect(await show(pdf([{ content }]), "a.pdf", { pattern: "yearly maintenance" })).toContain(
    "1\tyearly mainte-\n2\tnance of pumps",
  );
});

test("a cursor is refused once the file has changed", async () => {
  current = [book, "a.pdf"];
  const { cursor } = await session.call("t_read");
  current = [Buffer.concat([book, Buffer.from("\n")]), "a.pdf"];
  expect((await session.call("t_read", { cursor })).text).toMatch(/^conflict/);
});

test("a scan comes as a picture, any page does with image, and a search names the scan", async () => {
  const scanned = pdf([["Typed"], { content: SCAN }, []]);
  const replies = await pages(scanned, "a.pdf");
  expect(imagesIn(replies)).toHaveLength(1);
  expect(replies[0].text).toMatch(/\[page 1\]\n> Typed\n\[page 2\]\n\[page 3\]\n> \[blank\]$/);
  expect(imagesIn(await pages(scanned, "a.pdf", { image: true }))).toHaveLength(3);
  expect(await show(scanned, "a.pdf", { pattern: "x" })).toContain(
    "Left out: page 2 of a.pdf, with no text layer.",
  );
});

test("every page of a sheet, and every match, has the header once", async () => {
  const rows = [
    ["Staff list"],
    ["Name", "Pay"],
    ...Array.from({ length: 400 }, (_, at) => [`Person ${at}`, at]),
  ];
  const workbook = zip(
    workbookFiles({ Notes: { xml: sheetRows([["none"]]) }, "Pay 2031": { xml: sheetRows(rows) } }),
  );
  const replies = await pages(workbook, "a.xlsx", { fragment: "pay 2031" });
  expect(replies.length).toBeGreaterThan(2);
  for (const { text } of replies)
    expect(text.match(/\|row\|A\|B\||\|Name\|Pay\||none/g)).toEqual(["|row|A|B|", "|Name|Pay|"]);
  expect(await show(workbook, "a.xlsx", { pattern: "Person 77" })).toMatch(
    /\[sheet Pay 2031\]\n.*\|2\|Name\|Pay\|\n\d+\t\|80\|Person 77\|77\|$/s,
  );
});

test("masked text is in no text, match or picture", async () => {
  const mask = (text) => text.replaceAll("hunter2", "*******");
  const bytes = pdf([["key hunter2"], ["plain"]]);
  expect(await show(bytes, "a.pdf", { mask })).toContain("> key *******");
  expect(await show(bytes, "a.pdf", { mask, pattern: "hunter" })).toContain("no match");
  const replies = await pages(bytes, "a.pdf", { mask, image: true });
  expect(imagesIn(replies)).toHaveLength(1);
  expect(replies[0].text).toContain("Left out: the picture of page 1");
  expect(await show(gzipSync("hunter2 "), "a.gz", { mask })).toContain("*******");
  const wide = await show(gzipSync("hunter2 "), "a.gz", { mask, encoding: "utf-16le" });
  expect(Buffer.from(wide, "utf16le").includes("hunter2")).toBe(false);
});

test("Markdown, HTML and CSV stay as they are, and a notebook is its cells unless lines are asked for", async () => {
  const markdown = Buffer.from(
    "---\r\ntitle: x\r\n--- \r\n# A\r\n```\r\n# code\r\n```\r\n## B\r\nb\r\n# A\r\n",
  );
  expect(await show(markdown, "a.md", { outline: true })).toBe(
    "#A (lines 4-9)\n #B (lines 8-9)\n#a-1 A (lines 10-10)",
  );
  expect(await show(markdown, "a.md", { fragment: "b" })).toBe("8\t## B\n9\tb");
  expect(await show(Buffer.from("<b>x</b>"), "a.html")).toBe("1\t<b>x</b>");
  expect(await show(Buffer.from("a;b"), "a.csv")).toBe("1\ta;b");
  const json = JSON.stringify({
    nbformat: 4,
    cells: [{ cell_type: "code", source: ["print(1)"], outputs: [] }],
  });
  expect(await show(Buffer.from(json), "a.ipynb")).toContain("\n> print(1)\n");
  expect(await show(Buffer.from(json), "a.ipynb", { range: { tail: 1 } })).toBe(`1\t${json}`);
  expect(await show(Buffer.from("{ broken"), "a.ipynb")).toBe("1\t{ broken");
});

test("a bitmap keeps its colours, and each page of a TIFF is shown", async () => {
  const bitmap = encode({ data: Buffer.from([0, 0, 0, 255]), width: 1, height: 1, bitPP: 24 }).data;
  const [{ data }] = imagesIn(await pages(bitmap, "a.bmp"));
  expect([...(await sharp(Buffer.from(data, "base64")).raw().toBuffer())]).toEqual([255, 0, 0, 255]);
  expect(await show(bitmap.subarray(0, 40), "a.bmp")).toMatch(/^invalid: a.bmp cannot be read as an image/);
  const frames = await Promise.all(
    ["red", "blue"].map((background) =>
      sharp({ create: { width: 9, height: 9, channels: 3, background } })
        .png()
        .toBuffer(),
    ),
  );
  const joined = sharp(frames, { join: { animated: true } });
  const replies = await pages(await joined.clone().tiff().toBuffer(), "a.tiff");
  expect(new Set(imagesIn(replies).map((image) => image.data)).size).toBe(2);
  expect(replies[0].text).toContain("page 2 of 2");
  expect(await show(await joined.gif().toBuffer(), "a.gif")).toContain("Left out: 1 more frame of a.gif");
});

function tar(...members) {
  const blocks = members.map((member) => {
    const block = Buffer.alloc(512 + Math.ceil((member.size ?? 0) / 512) * 512);
    new Header({ type: "File", size: 0, ...member }).encode(block);
    return block;
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

test("an archive is listed, and a damaged one says where the list stops", async () => {
  expect(await show(zip({ "../größe.txt": "abc", "a\nb": "" }), "a.zip")).toBe(
    '(archive: application/zip)\n> ../größe.txt (3 B)\n> "a\\nb" (0 B)',
  );
  const archive = tar({ path: "a.txt", size: 2048 }, { path: "b", type: "SymbolicLink", linkpath: "/etc" });
  for (const bytes of [archive, gzipSync(archive)])
    expect(await show(bytes, "a")).toMatch(/\n> a.txt \(2 KB\)\n> b \(0 B, link to \/etc\)$/);
  expect(await show(archive.subarray(0, 1024), "a.tar")).toMatch(
    /a.txt.*\nLeft out: any files after the first 1 of a.tar, as it is damaged/,
  );
  expect(await show(zip({ a: "abc" }).subarray(0, 40), "a.zip")).toMatch(/^invalid: a.zip is damaged/);
});

test("a gzipped log is read as text, up to a limit", async () => {
  const log = gzipSync("one\ntwo\n");
  expect(await show(log, "a.log.gz", { range: { tail: 1 } })).toBe("(unpacked from gzip)\n2\ttwo");
  expect(await show(log.subarray(0, 15), "a.gz")).toMatch(/^invalid: a.gz is damaged/);
  const large = Buffer.concat(Array(65).fill(gzipSync(Buffer.alloc(1024 * 1024, "a"))));
  expect(await show(large, "a.gz")).toMatch(/^too_large: a.gz unpacks to over 64 MB/);
});

test("only the pages that a reply reaches are converted and kept, for the owner alone", async () => {
  const cacheDir = scratch();
  await show(Buffer.concat([book, Buffer.from("% kept")]), "a.pdf", { cacheDir, fragment: "p25" });
  const folder = join(cacheDir, "converted");
  const [name, ...others] = readdirSync(folder);
  expect(others).toEqual([]);
  if (process.platform !== "win32")
    expect([folder, join(folder, name)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
});

test("the cache stays within its size, and works around a damaged file or a folder that cannot be written", async () => {
  const folder = scratch();
  const cache = new ConversionCache(folder, 100_000);
  for (let at = 0; at < 40; at++) await cache.get(`key${at}`, async () => "x".repeat(9000));
  expect(readdirSync(folder).length).toBeLessThanOrEqual(11);
  expect(await cache.get("key39", async () => "again")).toHaveLength(9000);
  writeFileSync(join(folder, "damaged"), "nonsense");
  expect(await cache.get("damaged", async () => "fresh")).toBe("fresh");
  expect(await new ConversionCache(join(folder, "damaged", "below")).get("new", async () => "made")).toBe(
    "made",
  );
});

/** Starts a parent that converts a small PDF and then a slow one, and prints each converter's process id. */
function busyParent() {
  const script = `
    import { subscribe } from "node:diagnostics_channel";
    import { convert } from ${JSON.stringify(new URL("../../dist/media/document.js", import.meta.url))};
    import { pdf, textAt } from ${JSON.stringify(new URL("../../test/documents.js", import.meta.url))};
    subscribe("child_process", ({ process: child }) => child.once("spawn", () => console.log(child.pid)));
    const { markdown } = await convert(pdf([["whole"]]), "a.pdf");
    console.log(markdown.trim());
    await convert(pdf(Array(10).fill({ content: textAt(9, 9, "slow").repeat(30_000) })), "b.pdf");`;
  const parent = spawn(process.execPath, ["--input-type=module", "-e", script], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => parent.kill("SIGKILL"));
  const lines = [];
  parent.stdout.on("data", (data) => lines.push(...String(data).trim().split("\n")));
  return { parent, lines };
}

test.skipIf(process.platform !== "linux")(
  "a crash is tried again, and a busy converter ends with its parent",
  async () => {
    const { parent, lines } = busyParent();
    await once(parent.stdout, "data");
    process.kill(Number(lines[0]), "SIGKILL");
    await vi.waitFor(() => expect(lines[2]).toBe("whole"), 20_000);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    parent.kill("SIGKILL");
    // A process that has ended has no program, even before it is reaped.
    await vi.waitFor(() => expect(() => statSync(`/proc/${lines[1]}/exe`)).toThrow("ENOENT"), 5000);
  },
  40_000,
);
