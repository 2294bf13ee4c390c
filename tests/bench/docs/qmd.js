// @tobilu/qmd through MCP, in keyword mode. Its default mode needs 2 GB of models.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { peer } from "../harness.js";
import { newerNode } from "../newer-node.js";

/** Indexes the pages and starts the server. `search` gives the ids and the results, snippets included. */
export async function startQmd(root, pages, work) {
  const [node, script] = [newerNode(), join(peer("@tobilu/qmd", "2.8.3"), "dist/cli/qmd.js")];
  const home = join(work, "qmd");
  const env = { HOME: home, XDG_CONFIG_HOME: join(home, "config"), XDG_CACHE_HOME: join(home, "cache") };
  const started = performance.now();
  execFileSync(node, [script, "collection", "add", root, "--name", "d"], { env, stdio: "ignore" });
  const indexMs = performance.now() - started;
  const { client, close } = await launch(node, [script, "mcp"], { env, stderr: "ignore" });
  // It may respell a file's name.
  const letters = (path) => path.toLowerCase().replace(/[^a-z\d/]/g, "");
  const ids = new Map(pages.map(({ id }) => [letters(`d/${id}`), id]));
  async function search(query) {
    const searches = [{ type: "lex", query }];
    const { structuredContent } = await client.callTool({
      name: "query",
      arguments: { searches, rerank: false },
    });
    const results = structuredContent?.results ?? [];
    return { ids: results.map(({ file }) => ids.get(letters(file))), reply: JSON.stringify(results) };
  }
  return { indexMs, search, close };
}
