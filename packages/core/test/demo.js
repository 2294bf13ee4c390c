import { onTestFinished } from "vitest";
import { define } from "../src/index.ts";
import { connect } from "../src/testing/index.ts";

/** Connects a client to a server with one tool, `demo_do`. `build` may give resources and prompts too. */
export async function withTool(tool, { server: options, build, ...client } = {}) {
  const builders = define({ name: "demo", ...options });
  const tools = [{ name: "do", effect: "read", description: "Does it.", input: {}, ...tool }];
  const definition = builders.server({ version: "1", instructions: "", tools, ...build?.(builders) });
  const session = await connect(definition, client);
  onTestFinished(session.close);
  return { ...session, run: (args) => session.call("demo_do", args) };
}
