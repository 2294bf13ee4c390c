// What every suite shares: peers, timing, token counts and the report.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/** Peers and generated inputs are kept here between runs. */
export const scratch = join(tmpdir(), "ferrule-bench");

/** Installs another package at an exact version, outside the workspace, and returns its folder. */
export function peer(name, version) {
  const prefix = join(scratch, "peers", `${name.replace("/", "+")}@${version}`);
  const folder = join(prefix, "node_modules", name);
  if (!existsSync(folder)) {
    mkdirSync(prefix, { recursive: true });
    const flags = ["--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    execFileSync("npm", ["install", `${name}@${version}`, ...flags], {
      stdio: ["ignore", "ignore", "inherit"],
    });
  }
  return folder;
}

export const referenceFilesystem = () =>
  join(peer("@modelcontextprotocol/server-filesystem", "2026.8.31"), "dist/index.js");

/** o200k tokens. */
export const tokens = (text) => countTokens(text, { disallowedSpecial: new Set() });

/** What a client gives the model for each tool: its name, description and input schema. */
export async function toolListTokens({ client }) {
  const { tools } = await client.listTools();
  return tokens(
    JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))),
  );
}

export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** Times each contender in turn, round after round, so that a busy moment falls on all alike. */
export async function race(contenders, rounds = 15) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      const started = performance.now();
      await run(round);
      samples[name].push(performance.now() - started);
    }
  }
  const summary = (times) => ({ median: percentile(times, 0.5), p95: percentile(times, 0.95), times });
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, summary(times)]));
}

/** A mean and its standard error. */
export function mean(values) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const value = sum(values) / values.length;
  const variance = sum(values.map((each) => (each - value) ** 2)) / (values.length - 1);
  return { value, error: Math.sqrt(variance / values.length) };
}

/** A median and its standard error, from the ranks that bound it. One slow round moves neither. Too few values give no error. */
function median(values) {
  const reach = 0.5 / Math.sqrt(values.length);
  if (values.length < 5) return percentile(values, 0.5);
  const error = (percentile(values, 0.5 + reach) - percentile(values, 0.5 - reach)) / 2;
  return { value: percentile(values, 0.5), error };
}

/** These two compare contenders of a race round by round. */
export const difference = (one, other, callsInRound = 1) =>
  median(one.times.map((time, round) => (time - other.times[round]) / callsInRound));
export const ratio = (one, other) => median(one.times.map((time, round) => time / other.times[round]));

/** A process's resident memory in MB, at its peak or now. Linux only. */
export function memory(pid, when = "peak") {
  if (process.platform !== "linux") return Number.NaN;
  const field = when === "peak" ? "VmHWM" : "VmRSS";
  return (
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024
  );
}

/** A cheap reply that lacks the answer is no result. */
export function requireFacts(job, text, facts) {
  const missing = facts.filter((fact) => (fact instanceof RegExp ? !fact.test(text) : !text.includes(fact)));
  if (missing.length > 0)
    throw new Error(`${job}: the reply lacks ${missing.join(", ")}\n${text.slice(0, 1000)}`);
}

export function cell(value) {
  if (value?.error !== undefined) return `${cell(value.value)} ± ${cell(Number(value.error.toPrecision(2)))}`;
  if (typeof value !== "number") return value ?? "";
  return value.toLocaleString(
    "en-US",
    value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/** Prints rows, each an object of column names and values, as a Markdown table. */
export function table(title, rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const body = rows.map((row) => line(columns.map((column) => cell(row[column]))));
  console.log(`\n### ${title}\n\n${[line(columns), line(columns.map(() => "---")), ...body].join("\n")}`);
}

/** Reports a figure against its bound. A miss is shown and does not stop the run. */
export function target(name, figure, { atMost, atLeast }) {
  const value = figure?.value ?? figure;
  const met = atMost === undefined ? value >= atLeast : value <= atMost;
  const bound = atMost === undefined ? `at least ${cell(atLeast)}` : `at most ${cell(atMost)}`;
  console.log(`- ${met ? "met" : "MISSED"}: ${name} is ${cell(figure)} (${bound})`);
}

/** Reports the geometric mean of our tokens over a peer's. `pairs` holds both counts for each job that both do. */
export function tokenShare(peerName, pairs) {
  const share = geometricMean(pairs.map(([ours, theirs]) => ours / theirs));
  target(`tokens as a share of ${peerName} (geometric mean, n = ${pairs.length})`, share, { atMost: 0.5 });
}
