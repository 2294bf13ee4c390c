export { type Content, file, toContent } from "./content.ts";
