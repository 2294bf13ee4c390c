// `pnpm test:conformance`: the official conformance suite and the Inspector's schema check. Both need Node 22.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { peer } from "../bench/harness.js";
import { binary } from "../support/binaries.js";
import { startService, TOKEN } from "../support/service.js";
import { exceptions, generalScenarios } from "./exceptions.js";

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error("The conformance suite and the Inspector need Node 22 or newer.");
  process.exit(2);
}

const scratch = mkdtempSync(join(tmpdir(), "ferrule-conformance-"));
const suiteFolder = peer("@modelcontextprotocol/conformance", "0.2.0-alpha.12");
const inspectorFolder = peer("@modelcontextprotocol/inspector", "2.12.0");
const tally = { passed: 0, failed: 0, skipped: 0 };

function report(outcome, name, note) {
  tally[outcome]++;
  if (outcome !== "passed") console.log(`${outcome}: ${name}: ${note}`);
}

function runBinary(folder, args) {
  const [script] = Object.values(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin);
  const env = { PATH: process.env.PATH, HOME: scratch, MCP_INSPECTOR_SECRET_STORE: "memory" };
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [join(folder, script), ...args],
      { env, cwd: scratch, timeout: 300_000 },
      (error, stdout, stderr) => resolve({ ok: !error, output: stdout + stderr }),
    );
  });
}

/** The suite cannot send a token, so a proxy adds one and leaves Host and Origin as they are. */
async function behindProxy(script, args, env, work) {
  const service = await startService(script, args, { FERRULE_HTTP_TOKEN: TOKEN, ...env });
  const proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${TOKEN}` };
    const forwarded = request(
      new URL(incoming.url, service.url),
      { method: incoming.method, headers },
      (answer) => {
        outgoing.writeHead(answer.statusCode, answer.headers).flushHeaders();
        answer.on("error", () => outgoing.destroy()).pipe(outgoing);
      },
    );
    outgoing.on("close", () => forwarded.destroy());
    incoming.pipe(forwarded.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  try {
    await work(`http://127.0.0.1:${proxy.address().port}/mcp`);
  } finally {
    proxy.close().closeAllConnections();
    await service.stop();
  }
}

/** Runs the suite, and judges the named scenarios by their saved checks. */
async function judge(label, url, args, scenarios, excepted = {}) {
  const results = mkdtempSync(join(scratch, "results-"));
  const { output } = await runBinary(suiteFolder, ["server", "--url", url, "--output-dir", results, ...args]);
  for (const scenario of scenarios) {
    const name = `${label} ${scenario}`;
    const folder = readdirSync(results).find((entry) =>
      new RegExp(`^server-${scenario}-\\d{4}-`).test(entry),
    );
    const checks = folder ? JSON.parse(readFileSync(join(results, folder, "checks.json"), "utf8")) : [];
    const faults = checks.filter(({ status }) => status === "FAILURE");
    for (const { id, status, description } of checks) {
      if (status === "WARNING") console.log(`warning: ${name}: ${id}: ${description}`);
    }
    const listed = Object.keys(excepted).filter((key) => key.split(":")[0] === scenario);
    const covers = (key, { id }) => key === scenario || key === `${scenario}:${id}`;
    const unexpected = faults.filter((fault) => !listed.some((key) => covers(key, fault)));
    const stale = listed.filter((key) => !faults.some((fault) => covers(key, fault)));
    if (checks.length === 0) report("failed", name, `it did not run\n${output}`);
    else if (unexpected.length > 0)
      report("failed", name, unexpected.map(({ id, errorMessage }) => `${id}: ${errorMessage}`).join("\n"));
    else if (stale.length > 0) report("failed", name, `it now passes, so take out the exception ${stale}`);
    else if (listed.length > 0) report("skipped", `${label} ${listed.join(", ")}`, excepted[listed[0]]);
    else report("passed", name);
  }
}

function requiredScenarios(revision) {
  const requirements = readFileSync(join(suiteFolder, "requirements", `${revision}.yaml`), "utf8");
  return [.../^server:\n(.*?)^client:/ms.exec(requirements)[1].matchAll(/^ +- (\S+)/gm)].map(
    ([, name]) => name,
  );
}

await behindProxy(fileURLToPath(new URL("fixture.js", import.meta.url)), [], {}, async (url) => {
  for (const [revision, excepted] of Object.entries(exceptions)) {
    await judge(
      `fixture ${revision}`,
      url,
      ["--requirements", revision],
      requiredScenarios(revision),
      excepted,
    );
  }
});

const folder = mkdtempSync(join(scratch, "files-"));
writeFileSync(join(folder, "readme.md"), "# Readme\n");
// An upstream with nothing in it, so that no real service is contacted.
const upstream = createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
await once(upstream, "listening");
const upstreamUrl = `http://127.0.0.1:${upstream.address().port}`;
const servers = { fs: [folder], docs: [folder, "--notes", folder], db: [folder], github: [], slack: [] };

for (const [name, args] of Object.entries(servers)) {
  await behindProxy(
    binary(name),
    args,
    { GITHUB_API_URL: upstreamUrl, SLACK_API_URL: upstreamUrl },
    async (url) => {
      for (const [revision, scenarios] of Object.entries(generalScenarios)) {
        const run = (scenario) =>
          judge(`${name} ${revision}`, url, ["--scenario", scenario, "--spec-version", revision], [scenario]);
        await Promise.all(scenarios.map(run));
      }
      const { ok, output } = await runBinary(inspectorFolder, [
        "--cli",
        url,
        "--method",
        "tools/list",
        "--strict",
      ]);
      report(
        ok && output.includes("inputSchema") ? "passed" : "failed",
        `${name} Inspector --strict`,
        output,
      );
    },
  );
}

upstream.close();
rmSync(scratch, { recursive: true, force: true });
console.log(`${tally.passed} passed, ${tally.failed} failed, ${tally.skipped} skipped`);
process.exit(tally.failed > 0 ? 1 : 0);
