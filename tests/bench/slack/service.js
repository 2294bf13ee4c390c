// Serves a fake Slack on loopback. The peer's host is fixed, so the fake also poses as its proxy: it answers
// CONNECT, ends TLS itself and forwards nothing.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listen, listenerFor } from "../../support/loopback.js";

export async function serve(slack) {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-bench-slack-"));
  const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(folder, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=fake".split(" ");
  const names = "subjectAltName=DNS:slack.com,DNS:*.slack.com";
  execFileSync("openssl", [...request, "-addext", names, "-keyout", key, "-out", certificate], {
    stdio: "ignore",
  });

  const secure = https.createServer(
    { key: readFileSync(key), cert: readFileSync(certificate) },
    listenerFor(slack.handle),
  );
  const { server, url, close } = await listen(slack.handle);
  server.on("connect", (_, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  slack.origin = url;
  return {
    slack,
    folder,
    certificate,
    close() {
      close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
