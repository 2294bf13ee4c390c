// Real failing logs of GitHub Actions, each with the signals that its labels call critical (eyuansu62/LogDx, CC BY 4.0).
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { job, R } from "./fixtures.js";

export function realLogs(data) {
  const folder = join(data, "ci-logs");
  return readdirSync(folder)
    .filter((name) => name !== "LICENSE")
    .map((name) => {
      // Some were saved with the escape character spelt out.
      const log = gunzipSync(readFileSync(join(folder, name, "raw.log.gz")))
        .toString()
        .replaceAll("^[", "\x1b");
      const { required_signals } = JSON.parse(readFileSync(join(folder, name, "ground_truth.json"), "utf8"));
      const critical = required_signals.filter(({ importance }) => importance === "critical");
      const jobName = /Complete job name: (.*)/.exec(log)?.[1] ?? "job";
      const spellings = ({ type, value, file, aliases = [] }) => [
        type === "exit_code" ? `exit code ${value}` : (value ?? file),
        ...aliases,
      ];
      const plain = (text) => text.replace(/\s+/g, " ");
      return {
        name,
        // The data has no steps, so the excerpt must do without their times.
        routes: {
          [`GET ${R}/actions/jobs/1`]: job(1, jobName, "failure", { steps: [] }),
          [`GET ${R}/actions/jobs/1/logs`]: () => new Response(log),
          [`GET ${R}/check-runs/1/annotations`]: [],
        },
        call: ["gh_get_ci", { target: "octo/site/job/1" }],
        signals: critical.length,
        missing: (reply) =>
          critical
            .map(spellings)
            .filter((each) => !each.some((text) => plain(reply).includes(plain(text))))
            .map(([text]) => text),
      };
    });
}
