// OpenAI's Responses API, for Codex. Its model reaches MCP tools through `exec`, whose input is JavaScript.
import { eventStream } from "../model.js";

export const responses = {
  path: /\/responses$/,
  // The request for a title has a format for its answer, and the usual tools.
  toolsOf: ({ input, text }) => (text?.format ? [] : input.flatMap(({ tools = [] }) => tools)),

  resultOf({ input }, id) {
    const { output } = input.findLast(({ call_id }) => call_id === id);
    return typeof output === "string" ? output : output.map(({ text }) => text).join("\n");
  },

  reply({ text, calls }) {
    const items = calls?.map(({ id, name, input }) => ({
      type: "custom_tool_call",
      call_id: id,
      name,
      input,
    })) ?? [{ type: "message", role: "assistant", content: [{ type: "output_text", text }] }];
    const response = { id: `resp_${crypto.randomUUID()}` };
    return eventStream([
      { type: "response.created", response },
      ...items.map((item) => ({ type: "response.output_item.done", item })),
      { type: "response.completed", response },
    ]);
  },
};
