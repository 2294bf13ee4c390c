import { exactName, oneLine, pageUpstream, z } from "@ferrule/core";
import { tool } from "../define.ts";

export const search = tool({
  name: "search",
  effect: "read",
  description: "Find Acme App items by their words, or list them all.",
  input: { query: z.string().optional() },
  target: () => "items",
  run: ({ query }, { api }) =>
    pageUpstream(
      (page?: string) => api.search(query, page),
      ({ id, title }) => `- ${exactName(id)} ${oneLine(title)}`,
      { empty: "No item matches." },
    ),
});
