// Gives a client a network of its own, in which it reaches only the test's servers.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";

const UNSHARE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const INSIDE = fileURLToPath(new URL("network-inside.js", import.meta.url));

/** Listens at `from`, and passes each connection on to `to`. */
export async function relay(from, to) {
  const server = createServer({ noDelay: true }, (socket) => pipeline(socket, connect(to), socket, () => {}));
  await once(server.listen(from), "listening");
  return server.unref();
}

/**
 * Returns the words to put before a command. `urls` are on loopback, and are carried in through sockets in `folder`.
 * There are no words on a machine that has no network namespaces.
 */
export async function ownNetwork(folder, urls) {
  if (spawnSync(UNSHARE[0], [...UNSHARE.slice(1), "true"]).status !== 0) return { prefix: [], close() {} };
  const sockets = mkdtempSync(join(folder, "ports-"));
  const relays = await Promise.all(
    [...new Set(urls.map((url) => new URL(url).port))].map((port) =>
      relay({ path: join(sockets, port) }, { host: "127.0.0.1", port }),
    ),
  );
  return {
    prefix: [...UNSHARE, process.execPath, INSIDE, sockets],
    close() {
      for (const server of relays) server.close();
    },
  };
}
