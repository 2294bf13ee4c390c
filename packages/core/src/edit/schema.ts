import * as z from "zod";

/**
 * One edit. `old` must occur once, unless `all` is set. A path such as `a.ts#Class.method` keeps the edit inside that
 * symbol, and without `old` replaces it whole.
 */
export const editSchema = z.strictObject({
  path: z.string(),
  old: z.string().optional(),
  new: z.string(),
  all: z.boolean().optional(),
});

export type Edit = z.output<typeof editSchema>;
