import { Transform } from "node:stream";
import { ProtocolErrorCode } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { App } from "../call/app.ts";
import { serveConnection } from "./connection.ts";

const MAX_MESSAGE_BYTES = 32 * 1024 * 1024;
// Clients wait about two seconds between closing stdin and sending a signal.
const ANSWER_GRACE_MS = 1000;
// A call that is cancelled in the middle of a write must still finish it or take it back.
const CANCELLED_CALLS_MS = 120_000;
const CLEAN_UP_MS = 5000;
const NEWLINE = 10;
const EDGE_BYTES = 200;

/** Serves stdin and stdout, and exits when the client goes away. */
export async function serveOnStdio(app: App): Promise<never> {
  const refuse = (id: string | number | undefined, message: string) => {
    if (id !== undefined)
      void transport.send({ jsonrpc: "2.0", id, error: { code: ProtocolErrorCode.InvalidRequest, message } });
  };
  const input = withoutLongLines((id) => {
    const message = `too_large: The message is over ${MAX_MESSAGE_BYTES / 1024 / 1024} MB. Send it in parts.`;
    app.runtime.log(message);
    refuse(id, message);
  });
  const transport = new StdioServerTransport(input, process.stdout, { maxBufferSize: 2 * MAX_MESSAGE_BYTES });
  const closed = serveConnection(app, transport);

  // The SDK only logs a malformed request, which would leave its sender waiting.
  let line: Buffer = Buffer.alloc(0);
  input.prependListener("data", (next: Buffer) => {
    line = next;
  });
  const { onerror } = transport;
  transport.onerror = (error) => {
    onerror?.(error);
    if ("issues" in error && line.includes('"method"'))
      refuse(requestId(line), "invalid: This is not a JSON-RPC request. Check its params.");
  };

  const leave = async () => {
    setTimeout(() => process.exit(0), CANCELLED_CALLS_MS);
    setTimeout(() => transport.close(), ANSWER_GRACE_MS);
    // Lets requests that were just read reach the pipeline, and afterwards lets their replies leave it.
    await new Promise(setImmediate);
    await app.runtime.idle();
    setTimeout(() => process.exit(0), CLEAN_UP_MS);
    await new Promise(setImmediate);
    await transport.close();
  };
  process.stdin.once("end", leave).once("error", leave).pipe(input, { end: false });
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.once(signal, leave);

  await closed;
  await new Promise((flushed) => process.stdout.write("", flushed));
  process.exit(0);
}

/** The SDK's transport closes on an oversized message. This drops it instead, and reports its id. */
function withoutLongLines(onDropped: (id: string | number | undefined) => void): Transform {
  let pieces: Buffer[] = [];
  let size = 0;
  return new Transform({
    transform(chunk: Buffer, _, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        pieces.push(chunk.subarray(start, end));
        size += end - start;
        start = end;
        if (size > MAX_MESSAGE_BYTES) pieces.splice(2, pieces.length - 4);
        if (chunk[end - 1] !== NEWLINE) break;
        if (size > MAX_MESSAGE_BYTES) onDropped(requestId(Buffer.concat(pieces)));
        else this.push(pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
        pieces = [];
        size = 0;
      }
      done();
    },
  });
}

/** Clients write the id either before `params` or last. */
function requestId(edges: Buffer): string | number | undefined {
  const head = /^\{[^{]*"id":\s*(\d{1,15}|"[\w.:-]*")/.exec(edges.toString("utf8", 0, EDGE_BYTES));
  const tail = /"id":\s*([1-9]\d{0,14}|0|"[\w.:-]*")[^{}]*\}\s*$/.exec(
    edges.subarray(-EDGE_BYTES).toString(),
  );
  const id = (head ?? tail)?.[1];
  return id === undefined ? undefined : id.startsWith('"') ? id.slice(1, -1) : Number(id);
}
