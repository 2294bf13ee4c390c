import { embed, z } from "@ferrule/core";
import { prompt } from "./define.ts";
import { item } from "./resources.ts";

export const summarize = prompt({
  name: "summarize_acmeapp_item",
  description: "Summarize one item.",
  input: { id: z.string().describe("The item's id") },
  run: ({ id }) => [embed(item.uriOf({ id })), "Summarize this item in three sentences."],
});
