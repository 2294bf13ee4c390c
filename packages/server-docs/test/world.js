import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { connect } from "@ferrule/core/testing";
import { onTestFinished } from "vitest";
import server from "../src/server.ts";

/** A scratch folder of these files, removed after the test. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "ferrule-docs-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  write(root, files);
  return root;
}

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

/** The ids of a search's hits, in order. */
export const idsIn = (text) =>
  text
    .split("\n")
    .flatMap((line) => (/^(?:[>(]|More:|Left out:|No document)/.test(line) ? [] : [line.split(/#| \| /)[0]]));

export async function open(settings, options = {}) {
  const session = await connect(server, { settings, ...options });
  onTestFinished(() => session.close());
  // On a busy machine the first index can take longer than a call waits for it.
  async function text(tool, args) {
    const reply = (await session.call(`docs_${tool}`, args)).text;
    return reply.includes("still being indexed") ? text(tool, args) : reply;
  }
  return {
    ...session,
    resource: session.read,
    search: (query, args) => text("search", { query, ...args }),
    ids: async (query, args) => idsIn(await text("search", { query, ...args })),
    read: (...refs) => text("read", { refs }),
    list: (within) => text("list", { in: within }),
  };
}

/** A server on one folder of these files. */
export async function docs(files, options) {
  const root = folder(files);
  return { root, ...(await open({ sources: [root] }, options)) };
}
