// What HTTP costs beside the bare SDK, and two replicas behind nginx.
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { launch } from "@ferrule/core/testing";
import { worlds } from "../../binaries/worlds.js";
import { startIssuer } from "../../http/issuer.js";
import { binary, demoServer } from "../../support/binaries.js";
import { connectHttp, rawRequest, startService, TOKEN } from "../../support/service.js";
import { difference, memory, race, requireFacts, scratch, table, target } from "../harness.js";
import { startNginx } from "./nginx.js";
import { teams } from "./team.js";

/** Makes `calls` echo calls from `clients` connections, and returns how many went wrong. */
async function load(url, { calls, clients, token, onCall }) {
  const agent = new Agent({ keepAlive: true });
  const { body, ...options } = rawRequest(
    "tools/call",
    { name: "demo_echo", arguments: { text: "hello" } },
    token,
  );
  let started = 0;
  let errors = 0;
  async function client() {
    while (started < calls) {
      onCall?.(started);
      started++;
      const reply = await once(request(url, { ...options, agent }).end(body), "response")
        .then(([response]) => text(response))
        .catch(String);
      if (!reply.includes('"hello"')) errors++;
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
  agent.destroy();
  return errors;
}

async function overhead() {
  const CALLS = 400;
  const issuer = await startIssuer();
  const services = {
    "bare SDK": await startService(fileURLToPath(new URL("../bare-server.js", import.meta.url))),
    "Ferrule, shared token": await startService(demoServer),
    "Ferrule, OAuth": await startService(
      demoServer,
      ["--oauth-issuer", issuer.url, "--rate-limit", "1000000"],
      {},
    ),
  };
  const jwt = await issuer.sign({ aud: services["Ferrule, OAuth"].url });
  const contenders = (clients) =>
    Object.fromEntries(
      Object.entries(services).map(([name, { url }]) => [
        name,
        async () => {
          if (await load(url, { calls: CALLS, clients, token: name.endsWith("OAuth") ? jwt : TOKEN }))
            throw new Error(`${name} failed calls`);
        },
      ]),
    );
  const many = await race(contenders(32), 15);
  const one = await race(contenders(1), 25);
  table(
    "An echo call over HTTP",
    Object.keys(services).map((name) => ({
      server: name,
      "ms a call, 1 client": one[name].median / CALLS,
      "calls a second, 32 clients": (CALLS * 1000) / many[name].median,
    })),
  );
  console.log();
  target(
    "ms that token check, audit and limits add",
    difference(one["Ferrule, OAuth"], one["bare SDK"], CALLS),
    { atMost: 0.5 },
  );
  await Promise.all([...Object.values(services).map(({ stop }) => stop()), issuer.close()]);
}

async function realCalls() {
  const rows = [];
  for (const [name, makeWorld] of Object.entries(worlds)) {
    const { args, env, job, resource, close } = await makeWorld();
    const service = await startService(binary(name), args, { ...env, FERRULE_HTTP_TOKEN: TOKEN });
    const sessions = {
      stdio: await launch(binary(name), args, { env }),
      "HTTP 2025": await connectHttp(service.url),
      "HTTP 2026": await connectHttp(service.url, { era: "modern" }),
    };
    const requests = {
      [job[0]]: async ({ call }) => requireFacts(name, (await call(job[0], job[1])).text, [job[2]]),
      [`${name} resource`]: async ({ read }) =>
        requireFacts(name, (await read(resource[0])).text, [resource[1]]),
    };
    for (const [label, send] of Object.entries(requests)) {
      const contenders = Object.entries(sessions).map(([via, session]) => [`${via} ms`, () => send(session)]);
      const times = Object.entries(await race(Object.fromEntries(contenders), 200));
      rows.push({ request: label, ...Object.fromEntries(times.map(([via, { median }]) => [via, median])) });
    }
    await Promise.all(Object.values(sessions).map((session) => session.close()));
    await service.stop();
    close();
  }
  table("The same requests by transport, through the SDK's client", rows);
}

async function replicas() {
  const both = await Promise.all([startService(demoServer), startService(demoServer)]);
  const nginx = await startNginx(both.map(({ url }) => url));
  try {
    const session = await connectHttp(nginx.url, { era: "modern" });
    const rows = (await session.pages("demo_rows")).flatMap((reply) => reply.text.match(/^row \d+/gm));
    await session.close();
    const served = both.map(({ auditPath }) => readFileSync(auditPath, "utf8").split("\n").length - 1);
    if (rows.length !== 500 || new Set(rows).size !== 500 || served.includes(0))
      throw new Error("Paging across replicas failed");

    const samples = [];
    const sample = (calls) =>
      samples.push({
        calls,
        ...Object.fromEntries(both.map(({ pid }, index) => [`replica ${index + 1} MB`, memory(pid, "now")])),
      });
    const started = performance.now();
    const errors = await load(nginx.url, {
      calls: 100_000,
      clients: 200,
      onCall: (made) => (made + 1) % 20_000 === 0 && sample(made + 1),
    });
    const perSecond = 100_000_000 / (performance.now() - started);
    table("200 clients on two replicas behind nginx", samples);
    const lost = await load(nginx.url, {
      calls: 10_000,
      clients: 200,
      onCall: (made) => made === 2000 && both[0].stop(),
    });
    console.log(
      `\n- ${Math.round(perSecond)} calls a second; the pages of one list came from both replicas (${served.join(" and ")})`,
    );
    target("errors in 100,000 calls", errors, { atMost: 0 });
    target(
      "memory at the end over memory at 20,000 calls",
      samples.at(-1)["replica 1 MB"] / samples[0]["replica 1 MB"],
      { atMost: 1.15 },
    );
    target("calls lost while a replica stops", lost, { atMost: 0 });
  } finally {
    nginx.stop();
    await Promise.all(both.map(({ stop }) => stop()));
  }
}

export default async function () {
  mkdirSync(scratch, { recursive: true });
  await overhead();
  await realCalls();
  await replicas();
  await teams();
}
