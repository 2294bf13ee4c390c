export { type Import, importsOf, importText } from "./imports.ts";
export { isCode, type SymbolKind } from "./languages.ts";
export { repositoryMap } from "./map.ts";
export { splitSymbol } from "./names.ts";
export { outline, readSymbol } from "./pages.ts";
export { MAX_CODE_LENGTH } from "./parser.ts";
export { symbolEdit } from "./replace.ts";
export { type CodeSymbol, definitionsAt, type ParsedCode, parseCode, symbolAt } from "./symbols.ts";
export { addedSyntaxErrors, syntaxWarning } from "./syntax-errors.ts";
