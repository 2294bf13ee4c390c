import * as z from "zod";

/** One exact-match edit. `old` must occur once, unless `all` is set. */
export const editSchema = z.strictObject({
  path: z.string(),
  old: z.string(),
  new: z.string(),
  all: z.boolean().optional(),
});

export type Edit = z.output<typeof editSchema>;
