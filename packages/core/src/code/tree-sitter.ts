// Built as a file of its own, so that the library loads at first use. The grammars lie in a folder beside it.
export { Language, Parser } from "web-tree-sitter";
