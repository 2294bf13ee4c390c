import { byteSize, count, FerruleError, isFerruleError, z } from "@ferrule/core";
import { editable, yieldToEventLoop } from "@ferrule/core/internal/files";
import { isText } from "@ferrule/core/internal/media";
import { leadingText, literalReplacer, regexReplacer } from "../change/replacer.ts";
import { commitRewrites, heldBytes, MAX_EDIT_BYTES, type Rewritten } from "../change/rewrites.ts";
import { type Context, tool } from "../define.ts";
import { type FileFilter, filesContaining } from "../find/select.ts";
import { bytesAt, headOf, withOpened } from "../support/opened.ts";

const MAX_FILES = 10_000;
const MAX_MS = 30_000;
const SKIPS_NAMED = 10;
const encodingHint = "Change it with fs_edit and encoding, or leave it out with glob";

export const replace = tool({
  name: "replace",
  effect: "change",
  description:
    "Replace text in every file under path, as for a rename. pattern is literal, or with regex a JavaScript regex whose groups are $1 in to. expect: fail unless that many match.",
  input: {
    pattern: z.string().min(1).max(100_000),
    to: z.string(),
    path: z.string().optional(),
    glob: z.string().max(1000).optional(),
    regex: z.boolean().optional(),
    expect: z.int().optional(),
    dry_run: z.boolean().optional(),
  },
  target: ({ path }) => path ?? ".",
  run: ({ expect, dry_run, ...request }, context) =>
    context.inTurn(async () => {
      const { files, matches, skipped } = await replaced(context, request);
      const remarks = skipped.slice(0, SKIPS_NAMED).map((reason) => `Skipped: ${reason}`);
      if (skipped.length > SKIPS_NAMED)
        remarks.push(`Skipped: ${count(skipped.length - SKIPS_NAMED, "more file")}`);
      const what = `${count(matches, "match")} in ${count(files.length, "file")}`;
      if (expect !== undefined && expect !== matches) {
        const details = [...remarks, ...files.map(({ place, note }) => `${place.name} (${note})`)].join("\n");
        throw new FerruleError(
          "conflict",
          `Found ${what}, not ${expect}, so nothing was changed`,
          "See them with dry_run",
          { details },
        );
      }
      if (matches === 0 && expect !== 0) {
        const fix =
          !request.regex && /[\\.*+^$[(|]/.test(request.pattern)
            ? "The pattern is literal text unless regex is set"
            : "Check the pattern, path and glob with fs_search";
        throw new FerruleError("not_found", "Nothing that can be changed matches", fix, {
          details: remarks.join("\n"),
        });
      }
      const changed = files.filter(({ old, bytes }) => !bytes.equals(old.bytes));
      if (changed.length === 0) return `Nothing changed: ${what}.`;
      return commitRewrites(context, changed, {
        summary: [`Replaced ${what}`, `Would replace ${what}`],
        dryRun: dry_run,
        lines: 12,
        remarks,
      });
    }),
});

interface Request extends FileFilter {
  pattern: string;
  to: string;
  regex?: boolean | undefined;
}

async function replaced(context: Context, { pattern, to, regex, ...scope }: Request) {
  const { whitelist, signal } = context;
  if (scope.path) whitelist.locate(scope.path, "write");
  const replacer = (regex ? regexReplacer : literalReplacer)(pattern, to);
  const result = { files: [] as Rewritten[], matches: 0, skipped: [] as string[] };
  const hold = heldBytes();
  const deadline = performance.now() + MAX_MS;
  for (const path of await filesContaining(
    context,
    scope,
    nominator(regex ? leadingText(pattern) : pattern),
  )) {
    await yieldToEventLoop(signal);
    if (result.files.length > MAX_FILES || performance.now() > deadline) {
      const what = `That changes over ${count(MAX_FILES, "file")}, or takes over ${MAX_MS / 1000} s to match`;
      throw new FerruleError("too_large", what, "Narrow it with path or glob");
    }
    const place = whitelist.placeOf(path);
    try {
      const old = withOpened(whitelist, place, (opened) => {
        if (!isText(headOf(opened))) return undefined;
        const { fd, stats } = opened;
        if (stats.size <= MAX_EDIT_BYTES) return { bytes: bytesAt(fd, 0, stats.size), stats };
        result.skipped.push(`${place.name} is over ${byteSize(MAX_EDIT_BYTES)}`);
        return undefined;
      });
      if (!old) continue;
      const file = editable(old.bytes, place.name, { encodingHint });
      if (file.unknownEncoding && /[\u0080-\uffff]/.test(pattern)) {
        result.skipped.push(`${place.name} is not valid UTF-8`);
        continue;
      }
      const { text, matches } = replacer(file, place.name);
      if (matches === 0) continue;
      whitelist.demand(place, "write");
      result.files.push(hold({ place, old, bytes: file.encode(text), note: String(matches) }));
      result.matches += matches;
    } catch (error) {
      if (!isFerruleError(error, "denied", "not_found")) throw error;
      result.skipped.push(error.what);
    }
  }
  return result;
}

/** The pattern's longest run of plain ASCII is in the file whatever its encoding and line ends. */
function nominator(pattern: string) {
  const [longest] = (pattern.match(/[ -~]{1,200}/g) ?? []).sort((a, b) => b.length - a.length);
  return longest ? { pattern: longest, literal: true } : undefined;
}
