// How much of a reference's text each reader gives, and how long it takes.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { table, target } from "../harness.js";

// Chinese and Japanese have no spaces, so each of their characters counts as a word.
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]|[^\P{L}\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{2,}/gu;
const NUMBER = /\d+(?:[.,]\d+)*/g;
/** LibreOffice chooses these for the axis of the one chart, whose values are 2000 to 2003. The file has none of them. */
const AXIS_TICKS = /^ *(?:(?:199[89]|200[0-3])\.5|1999)\b/gm;

export const isInstalled = (program) => !spawnSync(program, ["-h"], { stdio: "ignore" }).error;

export const pdftotext = (path, ...flags) =>
  execFileSync("pdftotext", [...flags, path, "-"], {
    encoding: "utf8",
    maxBuffer: 2 ** 30,
    stdio: ["ignore", "pipe", "ignore"],
  });

function itemsOf(text, pattern) {
  const plain = text
    .normalize("NFKC")
    .replace(/(?<=\p{L})-\n/gu, "")
    .replace(/\\(?=\p{P})/gu, "");
  return plain.toLowerCase().match(pattern) ?? [];
}

/** The percentage of the references' words or numbers that the texts have, counting repeats, and those missed. */
function recall(references, texts, pattern) {
  const missed = [];
  let total = 0;
  for (const [index, reference] of references.entries()) {
    const left = new Map();
    for (const item of itemsOf(texts[index], pattern)) left.set(item, (left.get(item) ?? 0) + 1);
    for (const item of itemsOf(reference, pattern)) {
      total++;
      if (!(left.get(item) > 0)) missed.push({ index, item });
      left.set(item, (left.get(item) ?? 0) - 1);
    }
  }
  return { percent: 100 - (100 * missed.length) / total, missed };
}

/** Runs each reader on each file, and reports it against the references. A file that a reader refuses counts as empty. */
export async function compare(title, paths, references, readers, pages) {
  const rows = [];
  let ourMisses;
  for (const [reader, read] of Object.entries(readers)) {
    const started = performance.now();
    const texts = [];
    for (const path of paths) texts.push(await (async () => read(path))().catch(() => ""));
    const time = (performance.now() - started) / (pages ?? paths.length);
    const [words, numbers] = [WORD, NUMBER].map((pattern) => recall(references, texts, pattern));
    ourMisses ??= numbers.missed.map(({ index, item }) => `${item} (${basename(paths[index])})`);
    rows.push({
      reader,
      "words, %": words.percent,
      "numbers, %": numbers.percent,
      [pages ? "ms a page" : "ms a file"]: time,
    });
  }
  table(title, rows);
  target("word recall", rows[0]["words, %"], { atLeast: 98 });
  target("number recall", rows[0]["numbers, %"], { atLeast: 98 });
  if (ourMisses.length > 0) console.log(`- numbers that Ferrule lacks: ${ourMisses.slice(0, 20).join(", ")}`);
}

export function filesIn(folders, pattern) {
  return folders.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name)),
  );
}

/** What LibreOffice shows: a workbook's cells as they are displayed, and the printed pages of anything else. */
export function libreOfficeTexts(paths, work) {
  const run = (format, files) =>
    execFileSync(
      "soffice",
      [
        `-env:UserInstallation=${pathToFileURL(join(work, "profile"))}`,
        "--headless",
        "--convert-to",
        format,
        "--outdir",
        work,
        ...files,
      ],
      { stdio: "ignore" },
    );
  const isWorkbook = (path) => path.endsWith(".xlsx");
  run(
    "csv:Text - txt - csv (StarCalc):9,34,76,1,,0,false,true,true,false,false,-1",
    paths.filter(isWorkbook),
  );
  // Two files may share a name and differ in their extension.
  const texts = new Map();
  for (const extension of [".docx", ".pptx"]) {
    const files = paths.filter((path) => path.endsWith(extension));
    run("pdf", files);
    for (const path of files) {
      // Without -layout, a hyphen at a line's end is dropped, which joins two parts of an id into one number.
      const printed = pdftotext(join(work, `${basename(path, extension)}.pdf`), "-layout");
      texts.set(path, basename(path) === "test.pptx" ? printed.replace(AXIS_TICKS, "") : printed);
    }
  }
  const sheetsOf = (path) => filesIn([work], new RegExp(`^${basename(path, extname(path))}-.*\\.csv$`));
  return paths.map(
    (path) =>
      texts.get(path) ??
      sheetsOf(path)
        .map((sheet) => readFileSync(sheet, "utf8"))
        .join("\n"),
  );
}
