// Google's Gemini API, for Gemini CLI.
import { eventStream } from "../model.js";

export const generateContent = {
  path: /:streamGenerateContent$/,
  toolsOf: ({ tools = [] }) => tools.flatMap((tool) => tool.functionDeclarations ?? []),

  resultOf({ contents }, id) {
    const replies = contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []));
    const { response } = replies.find((reply) => reply.id.endsWith(id));
    return response.output ?? response.error;
  },

  reply({ text, calls }) {
    const parts = calls?.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })) ?? [
      { text },
    ];
    return eventStream([{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }]);
  },
};
