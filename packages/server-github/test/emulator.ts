import { connect } from "@ferrule/core/testing";
import { createEmulator } from "emulate";
import { expect, onTestFinished } from "vitest";
import { listen } from "../../../tests/support/loopback.js";
import server from "../src/server.ts";
import { checked } from "./spec/index.js";

const TOKEN = "emulated-token";

/**
 * The stateful `emulate` GitHub with the private repository me/site, and a client of the server.
 * `faults.next` can replace the answer to a request, before or after the emulator has acted on it.
 */
export async function emulated(files = {}, { settings = { write: ["me/site"] }, ...options } = {}) {
  const emulator = await createEmulator({
    service: "github",
    port: 0,
    hostname: "127.0.0.1",
    seed: {
      tokens: { [TOKEN]: { login: "me", scopes: ["repo"] } },
      github: {
        users: [{ login: "me" }],
        repos: [{ owner: "me", name: "site", private: true, auto_init: true }],
      },
    },
  });
  const send = (method, path, body) =>
    fetch(emulator.url.replace("localhost", "127.0.0.1") + path, {
      method,
      headers: { authorization: `token ${TOKEN}`, "content-type": "application/json" },
      body: body || undefined,
    });
  const rest = async (method, path, body) =>
    (await send(method, `/repos/me/site${path}`, JSON.stringify(body))).json();

  const faults = { next: (_route, forward) => forward() };
  const problems = [];
  const forward = async (request) => {
    const { pathname, search } = new URL(request.url);
    const body = await request.text();
    // GitHub reads %2F in a ref or path as a slash.
    const path = pathname.replaceAll("%2F", "/");
    return faults.next(`${request.method} ${path.replace("/repos/me/site", "")}`, () =>
      send(request.method, path + search, body),
    );
  };

  const proxy = await listen(checked(forward, problems, { requestsOnly: true }));

  for (const name of ["bug", "keep"]) await rest("POST", "/labels", { name });
  const tree = await Promise.all(
    Object.entries(files).map(async ([path, file]) => {
      const { bytes = file, mode = "100644" } = file;
      const blob = await rest("POST", "/git/blobs", {
        content: Buffer.from(bytes).toString("base64"),
        encoding: "base64",
      });
      return { path, mode, type: "blob", sha: blob.sha };
    }),
  );
  const { object } = await rest("GET", "/git/ref/heads/main");
  const base_tree = (await rest("GET", `/git/commits/${object.sha}`)).tree.sha;
  const { sha: root } = await rest("POST", "/git/trees", { base_tree, tree });
  const { sha: main } = await rest("POST", "/git/commits", {
    message: "Add files",
    tree: root,
    parents: [object.sha],
  });
  await rest("PATCH", "/git/refs/heads/main", { sha: main });

  const session = await connect(server, {
    settings,
    env: { GITHUB_API_URL: proxy.url, GITHUB_TOKEN: TOKEN },
    ...options,
  });
  onTestFinished(async () => {
    await session.close();
    proxy.close();
    await emulator.close();
    expect(problems, "breaks GitHub's specification").toEqual([]);
  });
  const text = async (name, args) => (await session.call(name, args)).text;
  /** Each file of a branch, with its mode and bytes. */
  async function snapshot(branch) {
    const { sha } = (await rest("GET", `/git/ref/heads/${branch}`)).object;
    const blobs = (await rest("GET", `/git/trees/${sha}?recursive=1`)).tree.filter(
      ({ type }) => type === "blob",
    );
    const read = async ({ path, mode, sha }) => [
      path,
      { mode, bytes: Buffer.from((await rest("GET", `/git/blobs/${sha}`)).content, "base64") },
    ];
    return Object.fromEntries(await Promise.all(blobs.map(read)));
  }
  return { ...session, text, rest, faults, snapshot, main };
}
