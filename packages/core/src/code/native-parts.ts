import type { NativeParts } from "../errors/native.ts";

/** What parsing code needs. */
export const CODE_PARTS: NativeParts = {
  grammars: async () => (await import("./parser.ts")).loadGrammars(),
};
