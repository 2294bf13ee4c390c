import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));

/** The built binary of `fs`, `github`, `slack`, `docs` or `cli`. */
export function binary(name) {
  const folder = name === "cli" ? name : `server-${name}`;
  return fileURLToPath(new URL(`../../packages/${folder}/dist/bin/start.js`, import.meta.url));
}
export const demoServer = fileURLToPath(new URL("demo-server.js", import.meta.url));
