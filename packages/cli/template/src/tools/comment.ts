import { exactName, z } from "@ferrule/core";
import { tool } from "../define.ts";

export const comment = tool({
  name: "comment",
  effect: "add",
  description: "Add a comment to an item.",
  input: { id: z.string(), text: z.string() },
  target: ({ id }) => id,
  confirm: ({ id, text }) => ({ action: `Comment on ${id}`, content: text, to: id }),
  async run({ id, text }, { api }) {
    await api.comment(id, text);
    return `Commented on ${exactName(id)}.`;
  },
});
