export { applyEdits, editFile, type FileEdit } from "./apply.ts";
export { type ShortDiff, shortDiff } from "./diff.ts";
export type { EditOptions } from "./editable.ts";
export { type Edit, editSchema } from "./schema.ts";
export { syntaxWarnings } from "./syntax.ts";
