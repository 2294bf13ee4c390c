// The tools for code, on packages as npm delivers them, over both transports. Nothing is changed.
import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { launch } from "@ferrule/core/testing";
import { binary, repository } from "../../support/binaries.js";
import { connectHttp, startService, TOKEN } from "../../support/service.js";
import { race, requireFacts, table } from "../harness.js";

const zod = realpathSync(join(repository, "packages/core/node_modules/zod"));

function jobsIn(root) {
  const at = (name) => relative(root, join(zod, "src/v4", name));
  const schemas = at("core/schemas.ts");
  const move = (name) => ({ from: at(`core/${name}.ts`), to: at(`moved/${name}.ts`) });
  return {
    search: ["fs_search", { pattern: "prettifyError" }, "errors.ts"],
    "search by glob": ["fs_search", { pattern: "prettifyError", glob: "*.ts" }, "errors.ts"],
    definitions: ["fs_search", { pattern: "prettifyError", definitions: true }, "#prettifyError"],
    outline: ["fs_read", { paths: [schemas], outline: true }, "$ZodString"],
    symbol: ["fs_read", { paths: [`${at("core/errors.ts")}#prettifyError`] }, "function prettifyError"],
    map: ["fs_list", { symbols: true }, /^\d+\t/m],
    "plan three moves": [
      "fs_move",
      { moves: ["errors", "regexes", "checks"].map(move), dry_run: true },
      "./regexes.js",
    ],
  };
}

export async function installedPackages() {
  const rows = [];
  for (const [input, root] of Object.entries({
    zod,
    "all installed": join(repository, "node_modules/.pnpm"),
  })) {
    const service = await startService(binary("fs"), [root], { FERRULE_HTTP_TOKEN: TOKEN });
    const [stdio, http] = [
      await launch(binary("fs"), [root]),
      await connectHttp(service.url, { era: "modern" }),
    ];
    for (const [job, [tool, args, fact]] of Object.entries(jobsIn(root))) {
      const on = (session) => async () => requireFacts(job, (await session.call(tool, args)).text, [fact]);
      const first = await race({ stdio: on(stdio), http: on(http) }, 1);
      const later = await race({ stdio: on(stdio), http: on(http) }, root === zod ? 5 : 1);
      rows.push({
        input,
        job,
        "first ms": first.stdio.median,
        "later ms": later.stdio.median,
        "later over HTTP": later.http.median,
      });
    }
    await Promise.all([stdio.close(), http.close()]).then(service.stop);
  }
  table("Code tools on this repository's installed packages", rows);
}
