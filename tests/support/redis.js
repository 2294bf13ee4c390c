import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen } from "./loopback.js";

/** Starts a real Redis on loopback. What it holds lasts through `down` and `up`. */
export async function startRedis() {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-redis-"));
  const free = await listen(() => {});
  const { port } = new URL(free.url);
  free.close();
  const flags = ["--port", port, "--bind", "127.0.0.1", "--dir", folder, "--appendonly", "yes", "--save", ""];
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    folder,
    async up() {
      redis.process = spawn("redis-server", flags, { stdio: ["ignore", "pipe", "inherit"] });
      await new Promise((resolve, reject) => {
        redis.process.stdout.on("data", (text) => text.includes("Ready to accept") && resolve());
        redis.process.on("error", () => reject(new Error("This needs redis-server on PATH.")));
        redis.process.on("exit", (code) => reject(new Error(`Redis ended with ${code}`)));
      });
    },
    async down() {
      redis.process.kill();
      await once(redis.process, "exit");
    },
    stop: () => redis.down().then(() => rmSync(folder, { recursive: true })),
  };
  await redis.up();
  return redis;
}
