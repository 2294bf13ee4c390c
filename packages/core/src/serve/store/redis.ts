import { once } from "node:events";
import { createClient } from "@redis/client";
import { FerruleError } from "../../errors/error.ts";
import type { Store } from "./store.ts";

const PREFIX = "ferrule:";
const TIMEOUT_MS = 2000;

// An empty argument stands for no value.
const SWAP = `if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
  if ARGV[2] == '' then redis.call('DEL', KEYS[1])
  elseif ARGV[3] == '' then redis.call('SET', KEYS[1], ARGV[2])
  else redis.call('SET', KEYS[1], ARGV[2], 'PX', ARGV[3]) end
  return 1`;
const ADD = `redis.call('SET', KEYS[1], 0, 'PX', ARGV[2], 'NX') return redis.call('INCRBY', KEYS[1], ARGV[1])`;

export async function redisStore(url: string, log: (message: string) => void): Promise<Store> {
  if (!/^rediss?:$/.test(URL.parse(url)?.protocol ?? ""))
    throw new FerruleError(
      "invalid",
      "FERRULE_STORE_URL is not a Redis URL",
      "Write it like rediss://user:password@host:6379",
    );
  // With no queue, a call fails at once while the connection is down.
  const client = createClient({ url, disableOfflineQueue: true, socket: { reconnectStrategy: 250 } });
  let isUp = true;
  client.on("error", (error: Error) => {
    if (isUp) log(`The store is down: ${error.message}`);
    isUp = false;
  });
  client.on("ready", () => {
    isUp = true;
  });
  const ready = once(client, "ready", { signal: AbortSignal.timeout(TIMEOUT_MS) });
  client.connect().catch(() => {});
  // A replica starts even while the store is down, and is ready when it is back.
  await ready.catch(() => {});

  // The client's own timeout ends once a command is written, so a store that has frozen would hold every call.
  function send(...command: string[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`no answer in ${TIMEOUT_MS / 1000} s`)), TIMEOUT_MS);
      client
        .sendCommand(command)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  return {
    get: async (key) => ((await send("GET", PREFIX + key)) as string | null) ?? undefined,
    swap: async (key, expected = "", value = "", ttlMs) =>
      (await send("EVAL", SWAP, "1", PREFIX + key, expected, value, String(ttlMs ?? ""))) === 1,
    add: async (key, amount, ttlMs) =>
      Number(await send("EVAL", ADD, "1", PREFIX + key, String(amount), String(ttlMs))),
    close: () => client.destroy(),
  };
}
