import { jsonList } from "@ferrule/core";
import { resource } from "./define.ts";

export const recent = resource({
  name: "recent",
  uri: "orders://recent",
  description: "The 20 newest orders.",
  mimeType: "application/json",
  read(_, { orders, leftOut }) {
    const { items } = orders.search({});
    if (items.length > 20) leftOut("older orders", "past the 20 newest", "Find them with orders_search");
    return jsonList("orders", items.slice(0, 20));
  },
});
