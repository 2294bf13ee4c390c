import { existsSync } from "node:fs";
import { define, FerruleError, setting } from "@ferrule/core";
import { openOrders } from "./orders.ts";

export const { tool, resource, prompt, server } = define({
  name: "orders",
  local: true,
  settings: {
    database: setting.text({ help: "The SQLite file", value: "file", positional: true, path: true }),
  },
  async setup({ database }, host) {
    if (!database || !existsSync(database))
      throw new FerruleError("not_found", "There is no orders database", "Start the server with its path");
    const orders = await openOrders(database);
    host.onClose(orders.close);
    return { orders };
  },
});
