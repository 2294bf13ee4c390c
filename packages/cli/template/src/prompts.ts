import { embed, z } from "@ferrule/core";
import { prompt } from "./define.ts";
import { itemResource } from "./resources.ts";

export const summarizePrompt = prompt({
  name: "summarize_acmeapp_item",
  description: "Summarize one item.",
  input: { id: z.string().describe("The item's id") },
  run: ({ id }) => [embed(itemResource.uriOf({ id })), "Summarize this item in three sentences."],
});
