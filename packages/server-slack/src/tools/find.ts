import { z } from "@ferrule/core";
import { tool } from "../define.ts";
import { findNamed, overview } from "../finding/find.ts";

export const find = tool({
  name: "find",
  effect: "read",
  description:
    "Find people (@), channels (#) and groups by name or email. No query: who I am and my channels.",
  input: { query: z.string().trim().max(200).optional() },
  target: ({ query }) => query,
  run: ({ query }, context) =>
    query && !/^[#@*]$/.test(query) ? findNamed(context, query) : overview(context),
});
