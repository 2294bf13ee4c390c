export { endsWithParts, nameParts, nearNames } from "../code/names.ts";
export { type SyntaxNode, type SyntaxTree, withSyntaxTree } from "../code/parser.ts";
export { commentText, docstring, symbolsIn } from "../code/symbols.ts";
