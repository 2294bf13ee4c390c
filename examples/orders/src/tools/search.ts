import { pageUpstream, z } from "@ferrule/core";
import { tool } from "../define.ts";
import { row, Status } from "../orders.ts";

export const search = tool({
  name: "search",
  effect: "read",
  description: "Find orders by status or part of the customer's address, newest first.",
  input: { customer: z.string().optional(), status: Status.optional() },
  target: ({ status }) => status,
  run: (filter, { orders }) =>
    pageUpstream(async (start?: number) => orders.search(filter, start), row, {
      noun: "order",
      empty: "No order matches.",
      limit: 50,
    }),
});
