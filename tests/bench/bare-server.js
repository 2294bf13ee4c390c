// The SDK with nothing on top, as the floor that Ferrule's own cost is measured from.
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

// Otherwise the SDK builds a schema validator for each HTTP request, which would flatter Ferrule.
const jsonSchemaValidator = { getValidator() {} };

function factory() {
  const mcp = new McpServer({ name: "bare", version: "0" }, { jsonSchemaValidator });
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler("tools/list", () => ({
    tools: [{ name: "demo_echo", inputSchema: { type: "object" } }],
  }));
  mcp.server.setRequestHandler("tools/call", ({ params }) => ({
    content: [{ type: "text", text: params.arguments.text }],
  }));
  return mcp;
}

if (process.argv.includes("--http")) {
  const server = createServer(toNodeHandler(createMcpHandler(factory))).listen(0, "127.0.0.1", () =>
    console.error(
      JSON.stringify({ event: "listening", url: `http://127.0.0.1:${server.address().port}/mcp` }),
    ),
  );
} else serveStdio(factory);
