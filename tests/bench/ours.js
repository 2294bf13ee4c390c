import { launch } from "@ferrule/core/testing";
import { binary } from "../support/binaries.js";
import { connectHttp, startService, TOKEN } from "../support/service.js";

/** Starts one of our servers for a suite's jobs: on stdio, or as a service when the run has `--http`. */
export async function startServer(name, args, { env, ...options } = {}) {
  if (!process.argv.includes("--http")) return launch(binary(name), args, { env, ...options });
  const service = await startService(binary(name), args, { ...env, FERRULE_HTTP_TOKEN: TOKEN });
  const session = await connectHttp(service.url, { era: "modern", ...options });
  return { ...session, pid: service.pid, close: () => session.close().then(service.stop) };
}
