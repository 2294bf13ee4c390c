import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { scratch } from "../harness.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Round robin over the replicas, with nginx's default rule that a POST which was sent is never sent again. */
export async function startNginx(urls) {
  const folder = mkdtempSync(join(scratch, "nginx-"));
  const port = await freePort();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid ${folder}/pid; events { worker_connections 2048; }
     http { access_log off; ${temporary.join(" ")}
       upstream replicas { ${urls.map((url) => `server ${new URL(url).host};`).join(" ")} keepalive 256; }
       server { listen 127.0.0.1:${port} backlog=1024; keepalive_requests 1000000;
         location / { proxy_pass http://replicas; proxy_http_version 1.1; proxy_buffering off;
                      proxy_set_header Connection ""; proxy_set_header Host $http_host; } } }`,
  );
  const nginx = spawn("nginx", ["-e", join(folder, "error.log"), "-c", join(folder, "nginx.conf")], {
    stdio: "inherit",
  });
  await once(nginx, "spawn").catch(() => {
    throw new Error("This suite needs nginx on PATH, such as Debian's nginx-light.");
  });
  const url = `http://127.0.0.1:${port}/mcp`;
  for (let tries = 0; tries < 50 && !(await fetch(new URL("/health", url)).catch(() => undefined)); tries++)
    await sleep(100);
  return { url, stop: () => nginx.kill() };
}
