// The child process that converts documents. A native crash here costs one file, not the server.
import { toMarkdownBytes } from "@firecrawl/anydoc";

export type Conversion = { markdown: string } | { code: string; message: string };

process.on("message", async (bytes: Uint8Array) => {
  const conversion: Conversion = await toMarkdownBytes(bytes).then(
    (markdown) => ({ markdown }),
    ({ code, message }) => ({ code: String(code), message: String(message) }),
  );
  process.send?.(conversion);
});

// An ordinary exit would wait for a native conversion that may never end.
process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
