import manifest from "../package.json" with { type: "json" };
import { server } from "./define.ts";
import { summarizePrompt } from "./prompts.ts";
import { itemResource } from "./resources.ts";
import { comment } from "./tools/comment.ts";
import { search } from "./tools/search.ts";

export default server({
  version: manifest.version,
  instructions: "Use the acmeapp_ tools to find items in Acme App.",
  tools: [search, comment],
  resources: [itemResource],
  prompts: [summarizePrompt],
  async check({ api }) {
    await api.search();
    return "The token works";
  },
});
