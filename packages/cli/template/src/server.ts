import manifest from "../package.json" with { type: "json" };
import { server } from "./define.ts";
import { summarize } from "./prompts.ts";
import { item } from "./resources.ts";
import { search } from "./tools/search.ts";

export default server({
  version: manifest.version,
  instructions: "Use the acmeapp_ tools to find items in Acme App.",
  tools: [search],
  resources: [item],
  prompts: [summarize],
  async check({ api }) {
    await api.search();
    return "The token works";
  },
});
