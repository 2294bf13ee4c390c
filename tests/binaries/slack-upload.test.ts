// A local file reaches Slack only from a folder that the person named, and over HTTP only with fs:read.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "@ferrule/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { binary } from "../support/binaries.js";
import { startFakes } from "../support/jobs.js";
import { connectHttp, startService, TOKEN } from "../support/service.js";

const POST = { to: "#keys", text: "", file: { path: "a.txt" } };

async function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "ferrule-upload-"));
  writeFileSync(join(folder, "a.txt"), "a");
  const { env, close } = await startFakes();
  onTestFinished(() => {
    close();
    rmSync(folder, { recursive: true });
  });
  return { folder, env };
}

async function post(session) {
  return (await session.call("slack_post", POST).finally(session.close)).text;
}

test("a flag opens the folder, and a ferrule.json that was only found does not", async () => {
  const { folder, env } = await setUp();
  const options = { env, cwd: folder, approve: true, stderr: "ignore" };
  expect(await post(await launch(binary("slack"), ["--upload-dir", "."], options))).toMatch(/^Posted/);
  writeFileSync(join(folder, "ferrule.json"), JSON.stringify({ slack: { uploadDir: ["."] } }));
  expect(await post(await launch(binary("cli"), ["serve"], options))).toMatch(
    /^denied: No folder.*--slack-upload-dir/,
  );
});

test("over HTTP, a token without fs:read is refused", async () => {
  const { folder, env } = await setUp();
  const flags = ["--upload-dir", folder, "--write", "*"];
  const service = await startService(binary("slack"), flags, { ...env, FERRULE_HTTP_TOKEN: TOKEN });
  onTestFinished(async () => void (await service.stop()));
  expect(await post(await connectHttp(service.url, { era: "modern" }))).toMatch(/^denied: .*fs:read/);
});
