import { parts, quote } from "@ferrule/core";
import { tool } from "../define.ts";
import { OrderId, row } from "../orders.ts";

export const getStatus = tool({
  name: "get_status",
  effect: "read",
  description: "Get an order's status, total, date and the customer's note.",
  input: { id: OrderId },
  target: ({ id }) => `order ${id}`,
  run({ id }, { orders }) {
    const order = orders.get(id);
    return parts(row(order), quote(order.note));
  },
});
