export { type Content, file, toContent } from "./content.ts";
export type { TypedTable } from "./table/grid.ts";
export { readTable, sheetNames } from "./table/index.ts";
