// Replicas behind one address, with a real issuer, as a team would deploy them.
import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import { startIssuer } from "../http/issuer.js";
import { connectHttp, startService } from "./service.js";

export const SECRET = "a-secret-for-tests-only";

/** Takes turns between the replicas that are running. */
async function startBalancer(replicas) {
  const agent = new Agent({ keepAlive: true });
  let turn = 0;
  const server = createServer((incoming, outgoing) => {
    const running = replicas.filter(Boolean);
    const { url: path, method, headers } = incoming;
    const { port } = new URL(running[turn++ % running.length].url);
    const upstream = request({ host: "127.0.0.1", port, path, method, headers, agent }, (response) => {
      outgoing.writeHead(response.statusCode, response.headers).flushHeaders();
      response.on("error", () => outgoing.destroy()).pipe(outgoing);
    });
    outgoing.on("close", () => outgoing.writableFinished || upstream.destroy());
    incoming.pipe(upstream.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** `env` says which store the two replicas share. `scope` is what each caller's token grants. */
export async function startTeam(script, args, env, scope) {
  const replicas = [];
  const { origin, close } = await startBalancer(replicas);
  const url = `${origin}/mcp`;
  const client = {
    client_id: "ferrule",
    client_secret: "the-secret-at-the-issuer",
    redirect_uris: [`${origin}/connect/_signed-in`],
  };
  const issuer = await startIssuer({ clients: [client], asksName: true });
  const flags = [
    ...args,
    "--public-url",
    url,
    "--oauth-issuer",
    issuer.url,
    "--oauth-client-id",
    client.client_id,
  ];
  const secrets = {
    FERRULE_HTTP_SECRET: SECRET,
    FERRULE_OAUTH_CLIENT_SECRET: client.client_secret,
  };
  const start = () => startService(script, flags, { ...secrets, ...env });
  replicas.push(...(await Promise.all([start(), start()])));
  const tokenOf = (sub) =>
    issuer.sign({
      aud: url,
      sub,
      scope,
      email: `${sub}@example.com`,
      exp: Math.floor(Date.now() / 1000) + 3600,
    });
  return {
    origin,
    url,
    issuer: issuer.url,
    replicas,
    tokenOf,
    sessionOf: async (name, options) =>
      connectHttp(url, { token: await tokenOf(name), era: "modern", ...options }),
    async restart(index) {
      const replica = replicas[index];
      replicas[index] = undefined;
      await replica.kill();
      replicas[index] = await start();
    },
    async stop() {
      await Promise.all(replicas.map((replica) => replica.stop()));
      close();
      issuer.close();
    },
  };
}

/** Plays a browser without one: it keeps cookies, follows redirects and submits the page's form. */
export function newBrowser() {
  const cookies = new Map();
  const browser = {
    async open(address, body) {
      const headers = { cookie: [...cookies.values()].join("; ") };
      const response = await fetch(address, {
        method: body ? "POST" : "GET",
        body,
        headers,
        redirect: "manual",
      });
      for (const cookie of response.headers.getSetCookie())
        cookies.set(cookie.split("=")[0], cookie.split(";")[0]);
      Object.assign(browser, { url: String(address), status: response.status, html: await response.text() });
      const location = response.headers.get("location");
      return location ? browser.open(new URL(location, address)) : browser;
    },
    submit(fields) {
      const given = [...browser.html.matchAll(/name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [
        name,
        value,
      ]);
      return browser.open(browser.url, new URLSearchParams({ ...Object.fromEntries(given), ...fields }));
    },
    /** Signs in as `name`, and connects the account of that name. */
    async connect(link, name) {
      await browser.open(link);
      for (const fields of [{ name }, {}, { name }]) await browser.submit(fields);
      return browser;
    },
  };
  return browser;
}
