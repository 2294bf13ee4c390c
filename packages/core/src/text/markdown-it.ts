// An entry of its own, so that a server loads the parser only when it meets Markdown that needs it.
export { default as MarkdownIt } from "markdown-it";
