// Callers with their own accounts, on two replicas that share a Redis.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Accounts } from "../../../packages/core/dist/serve/accounts/accounts.js";
import { openStore } from "../../../packages/core/dist/serve/store/open.js";
import { binary, demoServer } from "../../support/binaries.js";
import { githubOf } from "../../support/connected.js";
import { CLIENT, fakeOAuth } from "../../support/fake-oauth.js";
import { listen } from "../../support/loopback.js";
import { startRedis } from "../../support/redis.js";
import { rawRequest, startService } from "../../support/service.js";
import { newBrowser, SECRET, startTeam } from "../../support/team.js";
import { difference, memory, race, target } from "../harness.js";

const accountServer = join(import.meta.dirname, "../../support/account-server.js");
const agent = new Agent({ keepAlive: true });

async function call(url, token, name, args = {}) {
  const { body, ...options } = rawRequest("tools/call", { name, arguments: args }, token);
  const [response] = await once(request(url, { ...options, agent }).end(body), "response");
  const { result, error } = JSON.parse(await text(response));
  return result?.content[0].text ?? error.message;
}

async function identityCost(team) {
  const CALLS = 200;
  const shared = await startService(demoServer);
  const repeat = (url, token, name) => async () => {
    for (let made = 0; made < CALLS; made++)
      if ((await call(url, token, name, { text: "hello" })) !== "hello") throw new Error(`${name} failed`);
  };
  const own = repeat(team.replicas[0].url, await team.tokenOf("caller0"), "crm_echo");
  const times = await race({ own, shared: repeat(shared.url, undefined, "demo_echo") }, 25);
  await shared.stop();
  const added = difference(times.own, times.shared, CALLS);
  target("ms that a connected account and Redis add to the shared token", added, { atMost: 1 });
}

async function underLoad(redis) {
  const [CALLERS, CALLS] = [200, 100_000];
  const crm = fakeOAuth("github", (_, name) =>
    Response.json(name ?? "Bad token", { status: name ? 200 : 401 }),
  );
  crm.lifetime = 30;
  const service = await listen(crm.answer);
  const flags = ["--url", service.url, "--rate-limit", "1000000"];
  const team = await startTeam(accountServer, flags, { FERRULE_STORE_URL: redis.url }, "crm:read");
  const names = Array.from({ length: CALLERS }, (_, number) => `caller${number}`);
  const connect = (name) => newBrowser().connect(`${team.origin}/connect/crm`, name);
  for (const name of names) await connect(name);
  const tally = { made: 0, wrong: 0, failed: 0, inFlight: 0 };
  const lost = new Set();
  let restarted;
  const started = performance.now();
  async function work(name) {
    const token = await team.tokenOf(name);
    while (tally.made < CALLS) {
      if (++tally.made === CALLS / 2) restarted = team.restart(0);
      const running = team.replicas.filter(Boolean);
      const replica = running[tally.made % running.length];
      const reply = await call(replica.url, token, "crm_me").catch(String);
      if (reply === name) continue;
      if (names.includes(reply)) tally.wrong++;
      else if (!team.replicas.includes(replica)) tally.inFlight++;
      // The replica died holding the only new tokens. The person connects again, once, as the error tells them to.
      else if (restarted && reply.startsWith("auth: ") && !lost.has(name)) {
        lost.add(name);
        await connect(name);
      } else if (tally.failed++ === 0) console.log(`First failure: ${reply}`);
    }
  }
  await Promise.all(names.map(work));
  await restarted;
  const rate = Math.round((CALLS * 1000) / (performance.now() - started));
  console.log(
    `- ${rate} calls a second, each with one request to the service; ${crm.refreshes} tokens refreshed; ${tally.inFlight} calls were on the killed replica`,
  );
  target("replies for the wrong caller", tally.wrong, { atMost: 0 });
  target("other errors in 100,000 calls", tally.failed, { atMost: 0 });
  target(`accounts to connect again, with GitHub's rules and tokens that last ${crm.lifetime} s`, lost.size, {
    atMost: 0,
  });
  await identityCost(team);
  await team.stop();
  service.close();
}

/** These accounts are put straight into the store, since signing in is not what is measured. */
async function manyCallers(redis) {
  const CALLERS = 10_000;
  const github = await listen((incoming) =>
    githubOf(incoming.headers.get("authorization").split("_")[1]).answer(incoming),
  );
  const env = {
    GITHUB_API_URL: github.url,
    GITHUB_OAUTH_CLIENT_ID: CLIENT.id,
    GITHUB_OAUTH_CLIENT_SECRET: CLIENT.secret,
  };
  const team = await startTeam(binary("github"), [], { ...env, FERRULE_STORE_URL: redis.url }, "gh:read");
  const store = await openStore(redis.url, "", console.error);
  const provider = { service: { tokenUrl: `${github.url}/login/oauth/access_token` } };
  const accounts = new Accounts({ store, secret: SECRET, issuer: team.issuer, name: "github", provider });
  const [{ url, pid }] = team.replicas;
  let next = 0;
  async function work() {
    while (next < CALLERS) {
      const name = `person${next++}`;
      await accounts.set(`oauth:${name}`, { access: `ghu_${name}` });
      const reply = await call(url, await team.tokenOf(name), "gh_get_issue", { issues: ["octo/site#1"] });
      if (!new RegExp(`Seen by ${name}\\b`).test(reply)) throw new Error(reply);
    }
  }
  await Promise.all(Array.from({ length: 32 }, work));
  target("peak MB of a GitHub replica after 10,000 callers", memory(pid), { atMost: 400 });
  store.close();
  await team.stop();
  github.close();
}

export async function teams() {
  console.log("\n### 200 callers with their own accounts, on two replicas with Redis\n");
  const redis = await startRedis();
  try {
    await underLoad(redis);
    await manyCallers(redis);
  } finally {
    agent.destroy();
    await redis.stop();
  }
}
