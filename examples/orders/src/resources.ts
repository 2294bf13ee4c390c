import { jsonList } from "@ferrule/core";
import { resource } from "./define.ts";

export const recent = resource({
  name: "recent",
  uri: "orders://recent",
  description: "The 20 newest orders.",
  mimeType: "application/json",
  read: (_, { orders }) => jsonList("orders", orders.search({}).items.slice(0, 20)),
});
