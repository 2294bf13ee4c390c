// Reading documents, beside anydoc and pdftotext. FERRULE_DATA adds public files, and FERRULE_PDFS a folder of your own.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { convert } from "@ferrule/core/internal/media";
import { launch } from "@ferrule/core/testing";
import { pdf, textAt } from "../../../packages/core/test/documents.js";
import { sheetRows, workbookFiles, zip } from "../../../packages/core/test/office.js";
import { binary } from "../../support/binaries.js";
import { memory, peer, percentile, race, requireFacts, scratch, table, target } from "../harness.js";
import { compare, filesIn, isInstalled, libreOfficeTexts, pdftotext } from "./recall.js";

const WORDS =
  "the pump station keeps a written record of each visit and every part that was delivered or checked".split(
    " ",
  );

/** Pages of a heading, 36 lines of prose and a table, and the text that they hold. */
function report(pageCount) {
  const texts = [];
  const draw = (x, y, text, options) => {
    texts.push(text);
    return textAt(x, y, text, options);
  };
  const pages = Array.from({ length: pageCount }, (_, page) => {
    let content = draw(72, 740, `Section ${page + 1} begins`, { size: 16 });
    for (let line = 0; line < 36; line++) {
      const words = Array.from({ length: 16 }, (_, at) => WORDS[(page + line * 7 + at * at) % WORDS.length]);
      content += draw(72, 710 - 13 * line, words.join(" "));
    }
    for (let cell = 0; cell < 40; cell++) {
      const text = cell % 5 ? `${(page * 31 + cell * 17) % 9000}.${cell + 10}` : WORDS[cell / 5 + 4];
      content += draw(72 + 90 * (cell % 5), 210 - 14 * Math.floor(cell / 5), text);
    }
    return { content: content + draw(300, 40, `${page + 1}`) };
  });
  return { bytes: pdf(pages), text: texts.join("\n") };
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Runs a job on a new filesystem server, which has an empty cache and has not started its converter. */
async function withServer(folder, job) {
  const session = await launch(binary("fs"), [folder]);
  const read = async (path, fact) =>
    requireFacts(path, (await session.call("fs_read", { paths: [path] })).text, [fact]);
  try {
    return await job(read, session.pid);
  } finally {
    await session.close();
  }
}

async function longPdf(folder, path, peers) {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const [first, pages] = await withServer(folder, async (read) => {
      const page = (number) => read(`${path}#p${number}`, `Section ${number} begins`);
      // Pages are converted ten at a time, so each of these is new.
      const from = (start) => (turn) => page(start + 10 * turn);
      return [await timed(() => page(1)), await race({ early: from(12), late: from(602) }, 9)];
    });
    const [second, late] = [pages.early.median, pages.late.median];
    const whole = await withServer(folder, (read) => timed(() => read(`${path}:-3`, "[page 1000]")));
    rounds.push({ first, second, late, whole });
  }
  const median = (key) =>
    percentile(
      rounds.map((round) => round[key]),
      0.5,
    );
  const rows = [
    { job: "page 1, with the converter's start", ms: median("first") },
    { job: "an early page", ms: median("second") },
    { job: "a page past 600", ms: median("late") },
    { job: "all pages", ms: median("whole") },
  ];
  for (const [name, read] of Object.entries(peers))
    rows.push({ job: `${name}, all pages`, ms: await timed(() => read(path)) });
  table("fs_read on a PDF of 1,000 pages, with an empty cache (median of 3)", rows);
  target("the first page's share of a full conversion", median("first") / median("whole"), { atMost: 0.1 });
  target("a late page's time over an early page's", median("late") / median("second"), { atMost: 1.25 });
}

async function largeWorkbook(folder) {
  const rows = Array.from({ length: 50_000 }, (_, row) =>
    Array.from({ length: 10 }, (_, column) =>
      column % 2 ? row * 7 + column / 4 : `item ${row} ${WORDS[column]}`,
    ),
  );
  writeFileSync(join(folder, "large.xlsx"), zip(workbookFiles({ Data: { xml: sheetRows(rows) } })));
  await withServer(folder, async (read, pid) => {
    const first = await timed(() => read("large.xlsx", "item 0 the"));
    const last = await timed(() => read("large.xlsx:-5", "item 49999 the"));
    const children =
      process.platform === "linux"
        ? readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").trim().split(" ")
        : [];
    const converter = children.reduce((sum, child) => sum + memory(child), 0);
    table("fs_read on a workbook of 500,000 cells", [
      {
        "first page, ms": first,
        "last page, ms": last,
        "server's peak, MB": memory(pid),
        "converter's peak, MB": converter,
      },
    ]);
    target("the converter's peak in MB", converter, { atMost: 250 });
    target("the two processes' peaks together in MB", memory(pid) + converter, { atMost: 250 });
  });
}

export default async function run() {
  mkdirSync(scratch, { recursive: true });
  const folder = mkdtempSync(join(scratch, "documents-"));
  const anydoc = createRequire(import.meta.url)(peer("@firecrawl/anydoc", "0.1.9"));
  const ours = { Ferrule: async (path) => (await convert(readFileSync(path), path)).markdown };
  const peers = { anydoc: (path) => anydoc.toMarkdownBytes(readFileSync(path)) };
  const hasPoppler = isInstalled("pdftotext");
  const pdfPeers = hasPoppler ? { ...peers, pdftotext } : peers;
  if (!hasPoppler) console.log("pdftotext is not installed, so it and the public files are left out.");
  try {
    const path = join(folder, "long.pdf");
    const { bytes, text } = report(1000);
    writeFileSync(path, bytes);
    await compare(
      "A generated PDF of 1,000 pages, against its known text",
      [path],
      [text],
      { ...ours, ...pdfPeers },
      1000,
    );

    const { FERRULE_DATA: data, FERRULE_PDFS: own } = process.env;
    const folders = data ? [join(data, "documents"), join(data, "hard-documents")] : [];
    const pdfs = hasPoppler ? filesIn(own ? [...folders, own] : folders, /\.pdf$/) : [];
    if (pdfs.length > 0) {
      const references = pdfs.map((file) => pdftotext(file));
      const pages = references.join("").split("\f").length - 1;
      await compare(
        `${pdfs.length} PDFs of ${pages} pages, against pdftotext`,
        pdfs,
        references,
        { ...ours, ...pdfPeers },
        pages,
      );
    }
    const office = filesIn(folders, /^(?!encrypted).*\.(?:docx|pptx|xlsx)$/);
    if (office.length > 0 && hasPoppler && isInstalled("soffice")) {
      await compare(
        `${office.length} Office files, against LibreOffice`,
        office,
        libreOfficeTexts(office, folder),
        { ...ours, ...peers },
      );
    } else console.log("\nOffice recall needs FERRULE_DATA, LibreOffice and pdftotext, and is left out.");

    await longPdf(folder, path, pdfPeers);
    await largeWorkbook(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
