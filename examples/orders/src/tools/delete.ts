import { tool } from "../define.ts";
import { OrderId, row } from "../orders.ts";

export const deleteOrder = tool({
  name: "delete",
  effect: "destroy",
  description: "Delete an order for good.",
  input: { id: OrderId },
  target: ({ id }) => `order ${id}`,
  confirm: ({ id }, { orders }) => ({ action: `Delete order ${id}`, content: row(orders.get(id)) }),
  run({ id }, { orders }) {
    orders.delete(id);
    return `Deleted order ${id}.`;
  },
});
