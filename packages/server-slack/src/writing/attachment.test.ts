import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { slack, start } from "../../test/setup.js";
import { loadAttachment } from "./attachment.ts";

const PNG = Buffer.from("89504e470d0a1a0a00ff00fe", "hex");
let folder = "";
const write = (name, content) => writeFileSync(join(folder, name), content);
const post = ({ text }, file) => text("post", { to: "#eng-deploys", text: "", file });
const open = (options) => start({ settings: { uploadDir: [folder], write: ["*"] }, ...options });

beforeEach(() => {
  const parent = mkdtempSync(join(tmpdir(), "ferrule-upload-"));
  folder = join(parent, "out");
  mkdirSync(folder);
  return () => rmSync(parent, { recursive: true });
});

test("an image goes out byte for byte, and the approval shows its name and size and covers its bytes", async () => {
  write("shot.png", PNG);
  const session = await start({ settings: { uploadDir: [folder] }, approve: true });
  expect(await post(session, { path: "shot.png" })).toMatch(/^Posted to #eng-deploys as @sam: file F/);
  expect([slack.files[0].name, slack.files[0].bytes]).toEqual(["shot.png", PNG]);
  write("shot.png", Buffer.from(PNG).reverse());
  await post(session, { path: join(folder, "shot.png") });
  expect(session.asked[0]).toContain("File shot.png, 12 B");
  expect(session.asked[1]).not.toBe(session.asked[0]);
});

test("nothing outside the folder, protected, denied or holding a credential is sent", async () => {
  write("../secret.txt", "secret");
  symlinkSync(join(folder, "../secret.txt"), join(folder, "link.txt"));
  write(".env", "A=1");
  write("private.csv", "a,b");
  write("notes.txt", `token ghp_${"a1B2c3D4e".repeat(4)}`);
  const session = await open({ deny: ["*.csv"], unmask: true });
  for (const path of ["../secret.txt", "link.txt", ".env", "private.csv", "notes.txt"])
    expect(await post(session, { path }), path).toMatch(/^denied: /);
  expect(await post(await start({ approve: true }), { path: join(folder, "private.csv") })).toMatch(
    /^denied: .*--upload-dir/,
  );
  expect(slack.files).toEqual([]);
});

test("one of the server's own secrets is not sent, also with --unmask", async () => {
  const secret = "8f742231b10e8888abcd99yyyzzz85a5";
  write("notes.txt", `It is ${secret}`);
  const session = await open({ unmask: true, env: { SLACK_OAUTH_CLIENT_SECRET: secret } });
  expect(await post(session, { path: "notes.txt" })).toMatch(/^denied: .*credential/);
});

test("the approval shows the file beside the longest text", async () => {
  write("shot.png", PNG);
  const { text, asked } = await start({ settings: { uploadDir: [folder] }, approve: false });
  await text("post", { to: "#eng-deploys", text: "word ".repeat(7900), file: { path: "shot.png" } });
  expect(asked[0]).toMatch(/File shot.png, 12 B.*SHA-256/);
});

test("a caller without fs:read cannot upload a path", async () => {
  const context = { rules: { uploadDir: [folder] }, hasScope: (scope) => scope === "slack:write" };
  await expect(loadAttachment(context, { path: "a.txt" })).rejects.toThrow(/^denied: .*fs:read/);
});

test.each([
  [{ name: "a.png", content: PNG.toString("base64") }, /^invalid: .*file\.path/],
  [{ path: "a.txt", content: "a" }, /^invalid: file needs either/],
  [{ content: "a" }, /^invalid: file needs either/],
  [{ path: "missing.txt" }, /^not_found: /],
  [{ path: "." }, /^invalid: /],
])("%j is refused", async (file, message) => {
  expect(await post(await open(), file)).toMatch(message);
  expect(slack.files).toEqual([]);
});
