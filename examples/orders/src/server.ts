import manifest from "../package.json" with { type: "json" };
import { server } from "./define.ts";
import { investigateOrder } from "./prompts.ts";
import { recent } from "./resources.ts";
import { deleteOrder } from "./tools/delete.ts";
import { getStatus } from "./tools/get-status.ts";
import { search } from "./tools/search.ts";

export default server({
  version: manifest.version,
  instructions: "The shop's orders. Use the orders_ tools for any question about an order or a customer.",
  tools: [getStatus, search, deleteOrder],
  resources: [recent],
  prompts: [investigateOrder],
  check: ({ orders }) => `The newest order is ${orders.search({}).items[0]?.id ?? "still to come"}`,
});
