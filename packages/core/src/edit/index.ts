export { applyEdits, editText, refuseExcess } from "./apply.ts";
export { type ShortDiff, shortDiff } from "./diff.ts";
export { type Editable, type EditOptions, editable } from "./editable.ts";
export { type Edit, editSchema } from "./schema.ts";
export { type Splice, splice, withLineFeeds } from "./splice.ts";
