import { FerruleError } from "../errors/error.ts";
import { count } from "../text/format.ts";
import type { Editable } from "./editable.ts";
import { type Splice, splice, withLineFeeds } from "./splice.ts";

/** A file's text as patterns see it. */
export interface TextView {
  /** With credentials masked, so that whether a pattern matches tells nothing about them. */
  text: string;
  /** Changes the file's real text. The offsets count in this view, and rise. */
  apply(splices: readonly Splice[]): void;
}

const MAX_RESULT_LENGTH = 128 * 1024 * 1024;
export const MAX_MATCHES = 1_000_000;

/** Every line of the view ends in LF, unless `keepsLineEnds`. */
export function viewOf(file: Editable, name: string, { keepsLineEnds = false } = {}): TextView {
  const { masker } = file;
  const real = keepsLineEnds ? file.text : withLineFeeds(file.text);
  const credentials = masker?.ranges(real) ?? [];
  const text = masker && credentials.length > 0 ? masker.text(real) : real;
  return {
    text,
    apply(splices) {
      const growth = splices.reduce((sum, one) => sum + one.text.length - (one.end - one.start), 0);
      checkChangeSize(splices.length, real.length + growth, name);
      let next = 0;
      for (const [start, end] of credentials) {
        while ((splices[next]?.end ?? end) <= start) next++;
        if ((splices[next]?.start ?? end) < end) throw touchesCredential(name, lineNumbers(real, [start])[0]);
      }
      file.check(real, splices);
      const changed = splice(file.text, real, splices);
      if (credentials.length > 0) masker?.refuseUnmasking(file.text, changed, name);
      file.text = changed;
    },
  };
}

function touchesCredential(name: string, line: number | undefined): FerruleError {
  return new FerruleError(
    "denied",
    `That would change part of a masked credential in ${name}, at line ${line}`,
    "Match only the text around it. The person can lift this by starting the server with --unmask",
  );
}

/** Keeps a change to one file from using up the memory. */
export function checkChangeSize(matches: number, length: number, name: string): void {
  if (matches <= MAX_MATCHES && length <= MAX_RESULT_LENGTH) return;
  const what = `That matches over ${count(MAX_MATCHES, "time")} in ${name}, or makes it larger than 128 MB`;
  throw new FerruleError("too_large", what, "Match less");
}

/** The line of each offset, counted from 1. The offsets rise. */
export function lineNumbers(text: string, offsets: readonly number[]): number[] {
  let line = 1;
  let lineEnd = text.indexOf("\n");
  return offsets.map((offset) => {
    for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    return line;
  });
}
