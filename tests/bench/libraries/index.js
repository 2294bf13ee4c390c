// Asks real packages for the symbols that their own READMEs use, and for names that they cannot have.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { percentile, table, target } from "../harness.js";
import { startServer } from "../ours.js";
import { INSTALLERS } from "./packages.js";
import { SYMBOLS_IN } from "./readmes.js";

/** Whether a reply declares the name outside its comments, or is the module of that name. */
function declares(reply, symbol) {
  const name = symbol
    .split(/\.|::|#/)
    .at(-1)
    .replaceAll("$", "\\$");
  const [header, ...lines] = reply.split("\n");
  if (new RegExp(`/api/(?:\\S*/)?${name} `).test(header) || reply.includes(`exported as ${name}\n`))
    return true;
  const code = lines.filter((line) => !/^>\s*(?:\/\/|\/?\*|# )/.test(line)).join("\n");
  const isNamed = new RegExp(`[#.]${name} `).test(header);
  return isNamed && new RegExp(`(?<![\\w$])${name}(?![\\w$])`).test(code);
}

async function check(ecosystem, { project, packages, env }) {
  const cache = mkdtempSync(join(tmpdir(), "ferrule-libraries-"));
  const counts = { packages: 0, asked: 0, found: 0, wrong: 0 };
  const [first, later, notes] = [[], [], []];
  for (const library of packages) {
    const symbols = [...new Set(SYMBOLS_IN[ecosystem](library))];
    if (symbols.length === 0) continue;
    counts.packages++;
    // A new server for each, so that the first answer includes starting the indexer.
    const server = await startServer("docs", ["--project", project], {
      env: { ...env, XDG_CACHE_HOME: cache },
    });
    const read = async (symbol, times) => {
      const started = performance.now();
      const reply = await server.call("docs_read", { refs: [`${ecosystem}:${library.name}${symbol}`] });
      times?.push(performance.now() - started);
      return reply;
    };
    for (const [index, symbol] of symbols.entries()) {
      const { text, isError } = await read(symbol, index === 0 ? first : later);
      const isRight = !isError && declares(text, symbol);
      counts.asked++;
      if (isRight) counts.found++;
      else if (!isError) counts.wrong++;
      if (!isRight)
        notes.push(
          `${isError ? "missed" : "WRONG"} ${library.name}${symbol}: ${text.split("\n")[0].slice(0, 140)}`,
        );
    }
    const [, path, name] = /^(.*)#(?:.*[.:])?(.+)$/.exec(symbols[0]);
    for (const madeUp of [`${path}#nobody.${name}`, `${path}#${name}.nothing`]) {
      if ((await read(madeUp)).text.startsWith("not_found")) continue;
      counts.wrong++;
      notes.push(`WRONG ${library.name}${madeUp}: it does not exist`);
    }
    await server.close();
  }
  rmSync(cache, { recursive: true, force: true, maxRetries: 3 });
  return { ecosystem, counts, first, later, notes };
}

export default async function libraries() {
  const only = process.env.ECOSYSTEMS?.split(",") ?? Object.keys(INSTALLERS);
  const results = [];
  for (const ecosystem of only) results.push(await check(ecosystem, INSTALLERS[ecosystem]()));
  table(
    "Symbols that each package's README uses",
    results.map(({ ecosystem, counts, first, later }) => ({
      ecosystem,
      ...counts,
      "first answer, median ms": percentile(first, 0.5),
      "slowest first": Math.max(...first),
      "later, median ms": percentile(later, 0.5),
      "later, p95": percentile(later, 0.95),
    })),
  );
  console.log();
  for (const { ecosystem, counts, first, later, notes } of results) {
    target(`${ecosystem}: packages checked`, counts.packages, { atLeast: ecosystem === "npm" ? 30 : 10 });
    target(`${ecosystem}: % found`, (100 * counts.found) / counts.asked, { atLeast: 95 });
    target(`${ecosystem}: wrong answers`, counts.wrong, { atMost: 0 });
    target(`${ecosystem}: slowest first answer, ms`, Math.max(...first), { atMost: 2000 });
    target(`${ecosystem}: median later answer, ms`, percentile(later, 0.5), { atMost: 20 });
    for (const note of notes) console.log(`  - ${note}`);
  }
}
