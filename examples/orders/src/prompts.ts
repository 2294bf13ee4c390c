import { embed, parts, quote } from "@ferrule/core";
import { prompt } from "./define.ts";
import { OrderId, row } from "./orders.ts";
import { recent } from "./resources.ts";

export const investigateOrder = prompt({
  name: "investigate_order",
  description: "Work out what is holding up an order.",
  input: { id: OrderId.describe("The order's number") },
  run({ id }, { orders }) {
    const order = orders.get(id);
    return [
      parts(row(order), quote(order.note)),
      embed(recent.uri),
      `Is order ${id} late, compared with recent ones? Check the customer's others with orders_search.`,
    ];
  },
});
