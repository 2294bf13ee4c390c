// A project, a fake GitHub and a fake Slack that each hold FACT, in a sandbox that lasts for one test.
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { fakeGitHub } from "../../packages/server-github/test/fake.js";
import { comment, issue, pullRoutes, R } from "../../packages/server-github/test/fixtures.js";
import { FACT, GITHUB_ROUTES, startFakes } from "../support/jobs.js";
import { newSandbox } from "./sandbox.js";

/** Runs `ferrule install` for `client`, if one is given. */
export async function newWorld(client) {
  const github = fakeGitHub({
    ...pullRoutes({ body: FACT }),
    ...GITHUB_ROUTES,
    [`GET ${R}/issues`]: [issue(1)],
    [`GET ${R}/pulls`]: [],
    [`POST ${R}/issues/1/comments`]: comment(2, "Sent"),
  });
  let held;
  const fakes = await startFakes({ answer: async (request) => (await held) ?? github.answer(request) });
  const sandbox = newSandbox({ env: fakes.env });
  onTestFinished(() => {
    fakes.close();
    sandbox.remove();
  });
  const at = (path) => join(sandbox.project, path);
  sandbox.write(at("guide.md"), `# Keys\n\n${FACT}.\n`);
  sandbox.write(at("rules.csv"), `rule\n${FACT}\n`);
  await sandbox.run(["git", "init", "--quiet"]);
  await sandbox.run(["git", "remote", "add", "origin", `${fakes.env.GITHUB_API_URL}/octo/site.git`]);
  if (client) await sandbox.ferrule("install", client, "--yes");

  /** Keeps GitHub from answering, until the returned function is called. */
  function holdGitHub() {
    let release;
    held = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }
  return { ...sandbox, at, github, holdGitHub };
}
