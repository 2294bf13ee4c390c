import { isCode } from "../code/languages.ts";
import { MAX_CODE_LENGTH } from "../code/parser.ts";
import { syntaxWarning } from "../code/syntax-errors.ts";
import { isFerruleError } from "../errors/error.ts";
import { decodeText } from "../media/text.ts";
import type { LeftOut } from "../paging/omissions.ts";
import { exactName } from "../text/quote.ts";

interface ChangedFile {
  path: string;
  before: Uint8Array;
  after: Uint8Array;
}

/** Gives a sentence for each source file to which a change adds a syntax error. It parses 4 MB at most. */
export async function syntaxWarnings(
  files: readonly ChangedFile[],
  leftOut: LeftOut,
  encoding?: string,
): Promise<string[]> {
  const warnings: string[] = [];
  let room = MAX_CODE_LENGTH;
  for (const { path, before, after } of files.filter((file) => isCode(file.path))) {
    const size = Math.max(before.length, after.length);
    if (size > room) {
      leftOut(
        exactName(path),
        "not checked for syntax errors, past 4 MB of source",
        "Run the project's own check",
      );
      continue;
    }
    room -= size;
    const warning = await syntaxWarning(
      path,
      decodeText(before, encoding).text,
      decodeText(after, encoding).text,
    ).catch((error) => {
      // The change may be on the disk already, so a grammar that does not load must not fail the call.
      if (!isFerruleError(error, "unavailable")) throw error;
      leftOut(exactName(path), `not checked for syntax errors: ${error.what}`, error.fix);
    });
    if (warning) warnings.push(warning);
  }
  return warnings;
}
