// Anthropic's Messages API, for Claude Code and OpenCode.
import { eventStream } from "../model.js";

const blocksOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

/** The text of some content. A tool that a search found is given by its name, and another block by its type. */
export const textOf = (content = []) =>
  blocksOf(content)
    .map((block) => block.text ?? block.tool_name ?? `[${block.type}]`)
    .join("\n");

export const anthropic = {
  path: /\/messages$/,
  toolsOf: ({ tools = [] }) => tools,

  resultOf({ messages }, id) {
    const blocks = messages.flatMap(({ content }) => blocksOf(content));
    return textOf(blocks.find((block) => block.tool_use_id === id).content);
  },

  reply({ text, calls }, { model }) {
    const blocks = calls?.map(({ id, name, input }) => [
      { type: "tool_use", id, name, input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(input) },
    ]) ?? [
      [
        { type: "text", text: "" },
        { type: "text_delta", text },
      ],
    ];
    const usage = { input_tokens: 1, output_tokens: 1 };
    const id = `msg_${crypto.randomUUID()}`;
    return eventStream([
      {
        type: "message_start",
        message: { id, type: "message", role: "assistant", model, content: [], usage },
      },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: "content_block_start", index, content_block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason: calls ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ]);
  },
};
