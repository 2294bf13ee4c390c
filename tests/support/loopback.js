// Puts a fake, which is a function from a Request to a Response, where a built binary can reach it.
import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";

/** `answer` as a listener for one of Node's servers. */
export const listenerFor = (answer) => async (incoming, outgoing) => {
  const { method, headers } = incoming;
  const body = method === "GET" ? undefined : Buffer.concat(await incoming.toArray());
  // A client that takes this server for its proxy sends a whole URL.
  const url = URL.parse(incoming.url) ?? `http://${headers.host}${incoming.url}`;
  const response = await answer(new Request(url, { method, headers, body }));
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  // A client may hang up once it has read enough of a log.
  await pipeline(response.body ? Readable.fromWeb(response.body) : [], outgoing).catch(() => {});
};

/** Serves `answer` on a free loopback port. No reply takes less than `latencyMs`. */
export async function listen(answer, latencyMs = 0) {
  const delayed = async (request) => (await Promise.all([answer(request), sleep(latencyMs)]))[0];
  const server = createServer(listenerFor(latencyMs > 0 ? delayed : answer));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    server,
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
