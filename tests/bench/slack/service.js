// Serves a fake Slack on loopback. The peer's host is fixed, so the fake also poses as its proxy: it answers
// CONNECT, ends TLS itself and forwards nothing.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";

export async function serve(slack) {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-bench-slack-"));
  const [key, certificate] = ["key.pem", "certificate.pem"].map((name) => join(folder, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=fake".split(" ");
  const names = "subjectAltName=DNS:slack.com,DNS:*.slack.com";
  execFileSync("openssl", [...request, "-addext", names, "-keyout", key, "-out", certificate], {
    stdio: "ignore",
  });

  async function answer(incoming, outgoing) {
    const { method, headers, url } = incoming;
    const body = method === "POST" ? Buffer.concat(await incoming.toArray()) : undefined;
    const response = await slack.handle(new Request(new URL(url, slack.origin), { method, headers, body }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  }
  const secure = https.createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, answer);
  const server = http.createServer(answer).on("connect", (_, socket) => {
    socket.on("error", () => {}).write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  slack.origin = `http://127.0.0.1:${server.address().port}`;
  return {
    slack,
    folder,
    certificate,
    close() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
