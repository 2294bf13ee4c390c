import { exactName, FerruleError, parts, type Reply } from "@ferrule/core";
import { estimateTokens, type LineRange } from "@ferrule/core/text";

export interface Selection {
  range?: LineRange | undefined;
  pattern?: string | undefined;
  /** What follows `#`: a symbol, pages, a sheet or a heading. */
  fragment?: string | undefined;
  outline?: boolean | undefined;
}

/** Shows a file's bytes through core. Conversions are cached in memory only, since no `cacheDir` is given. */
export function showFile(bytes: Uint8Array, path: string, selection: Selection): Reply {
  const { range, pattern, fragment, outline } = selection;
  return parts(async ({ raw, budget }) => {
    const [{ file, toContent }, code] = await Promise.all([
      import("@ferrule/core/media"),
      import("@ferrule/core/code"),
    ]);
    const asFile = file(bytes, path, selection);
    const wantsSymbols = fragment || outline;
    const mayBeLong = !raw && !range && !pattern && bytes.length > budget;
    const content =
      code.isCode(path) && (wantsSymbols || mayBeLong) ? await toContent(bytes, path) : undefined;
    if (content?.kind !== "text") return asFile;
    if (!wantsSymbols) {
      // Line numbers add about a fifth.
      const isLong = estimateTokens(content.text) * 1.2 > budget;
      return parts(
        isLong && "(A long file: outline=true lists its symbols, and path#name reads one.)",
        asFile,
      );
    }
    if (range || pattern || (fragment && outline)) {
      const fix = "Give one of #name, outline, or a line range and pattern";
      throw new FerruleError("invalid", `${exactName(path)} cannot be read in two ways at once`, fix);
    }
    return fragment ? code.readSymbol(path, content.text, fragment) : code.outline(path, content.text);
  });
}
