// The only file that holds SQL. Every value is a bound parameter, so the model never writes any.
import { pathToFileURL } from "node:url";
import { FerruleError, oneLine, z } from "@ferrule/core";

export const OrderId = z.coerce.number().int().min(1);
export const Status = z.enum(["pending", "shipped", "delivered", "cancelled"]);
type Filter = { customer?: string; status?: z.infer<typeof Status> };
type Order = Required<Filter> & { id: number; total_cents: number; placed: string; note: string };

const MAX_ROWS = 100;

export async function openOrders(path: string) {
  const { default: Database } = await import("libsql");
  // SQLite itself refuses a write on a connection opened with mode=ro.
  const connect = (mode: "ro" | "rw") =>
    new Database(`${pathToFileURL(path)}?mode=${mode}`, { timeout: 2000 });
  const reader = connect("ro");
  const byId = reader.prepare("SELECT * FROM orders WHERE id = ?");
  const matching = reader.prepare(`
    SELECT * FROM orders
    WHERE id <= :start AND instr(lower(customer), lower(:customer)) AND :status IN ('', status)
    ORDER BY id DESC LIMIT ${MAX_ROWS + 1}`);
  return {
    get(id: number): Order {
      const [order] = byId.all(id) as Order[];
      if (!order)
        throw new FerruleError("not_found", `There is no order ${id}`, "Find it with orders_search");
      return order;
    },
    /** Newest first. `next` is the `start` of the following page. */
    search({ customer = "", status }: Filter, start = Number.MAX_SAFE_INTEGER) {
      const rows = matching.all({ customer, status: status ?? "", start }) as Order[];
      return { items: rows.slice(0, MAX_ROWS), next: rows[MAX_ROWS]?.id };
    },
    delete(id: number): void {
      const writer = connect("rw");
      try {
        writer.prepare("DELETE FROM orders WHERE id = ?").run(id);
      } finally {
        writer.close();
      }
    },
    close: () => reader.close(),
  };
}

export function row({ id, status, total_cents, placed, customer }: Order): string {
  return `#${id} ${status} $${(total_cents / 100).toFixed(2)} ${placed} ${oneLine(customer)}`;
}
