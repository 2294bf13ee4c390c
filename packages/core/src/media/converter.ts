// The child process that converts files. A crash or a hang here costs one file, not the server.
import { type ErrorKind, FerruleError, isFerruleError } from "../errors/error.ts";
import { cleanProse } from "../text/quote.ts";
import { type Converted, mapParts } from "./converted.ts";
import { exitWithParent } from "./exit-with-parent.ts";
import { loadAnydoc, loadHeic, loadSharp } from "./libraries.ts";
import type { Pdf } from "./pdf/index.ts";

/** The file that jobs work on. It is sent once, and kept until another comes. */
interface Input {
  bytes: Uint8Array;
  pdf?: Pdf;
}

async function pdfOf(input: Input, name: string): Promise<Pdf> {
  input.pdf ??= await (await import("./pdf/index.ts")).Pdf.open(input.bytes, name);
  return input.pdf;
}

/** Drops invisible characters, and leaves `\n` as the only line break, so that everyone counts the same lines. */
function cleaned<T extends Converted>(converted: T): T {
  const clean = (text: string) =>
    cleanProse(text.replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n").replaceAll("\0", ""), { html: false });
  return { ...converted, ...mapParts(converted, clean) };
}

const libraries = {
  PDFium: async () => (await import("./pdf/pdfium.ts")).loadPdfium(),
  anydoc: loadAnydoc,
  sharp: loadSharp,
  libheif: loadHeic,
};

const jobs = {
  load: async (_: Input, _name: string, library: keyof typeof libraries) => void (await libraries[library]()),
  office: async ({ bytes }: Input, name: string) =>
    cleaned(await (await import("./office/index.ts")).convertOffice(bytes, name)),
  notebook: async ({ bytes }: Input, name: string) =>
    cleaned(await (await import("./markup/index.ts")).convertMarkup(bytes, name, "notebook")),
  archive: async ({ bytes }: Input, name: string, mimeType: string) =>
    (await import("./archive.ts")).listArchive(bytes, name, mimeType),
  image: async ({ bytes }: Input, name: string, mimeType: string, page: number, maxTokens?: number) =>
    (await import("./decode-image.ts")).decodeImage(bytes, name, mimeType, { page, maxTokens }),
  pdfPages: async (input: Input, name: string, first: number, last: number) =>
    cleaned((await pdfOf(input, name)).convert(first, last)),
  pdfPicture: async (input: Input, name: string, page: number, maxTokens?: number) =>
    (await pdfOf(input, name)).picture(page, maxTokens),
  pdfOcr: async (input: Input, name: string, page: number) => (await pdfOf(input, name)).recognize(page),
};

export type JobName = keyof typeof jobs;
export type JobArguments<Name extends JobName> =
  Parameters<(typeof jobs)[Name]> extends [Input, string, ...infer Rest] ? Rest : never;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export interface JobRequest {
  job: JobName;
  name: string;
  args: unknown[];
  bytes: Uint8Array | undefined;
}

export type JobResponse = { result: unknown } | { error: [kind: ErrorKind, what: string, fix: string] };

function explain(error: unknown, name: string): FerruleError {
  if (isFerruleError(error)) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  const reason = String(message).split("\n", 1)[0];
  if (code.endsWith("MODULE_NOT_FOUND")) {
    const what = `The reader for ${name} is not installed (${reason})`;
    return new FerruleError("unavailable", what, "Install the package that is missing");
  }
  return new FerruleError("invalid", `${name} cannot be converted (${reason})`, "Open it and save it again");
}

let current: Input = { bytes: new Uint8Array() };

process.on("message", async ({ job, name, args, bytes }: JobRequest) => {
  if (bytes) {
    current.pdf?.close();
    current = { bytes };
  }
  const run = jobs[job] as (input: Input, name: string, ...rest: unknown[]) => Promise<unknown>;
  const response: JobResponse = await run(current, name, ...args).then(
    (result) => ({ result }),
    (error) => {
      // A WebAssembly module that has trapped cannot be trusted with the next file.
      if (error?.name === "RuntimeError") process.exit(1);
      const { kind, what, fix } = explain(error, name);
      return { error: [kind, what, fix] };
    },
  );
  process.send?.(response);
});

exitWithParent();
