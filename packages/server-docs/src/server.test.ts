import { checkContract } from "@ferrule/core/testing";
import { expect, test, vi } from "vitest";
import { docs, folder, write } from "../test/world.js";
import server from "./server.ts";

test("keeps the contract", async () => {
  const files = Array.from({ length: 60 }, (_, at) => [
    `${at}.md`,
    `# Page ${at}\n\n${"A walrus swims. ".repeat(200)}`,
  ]);
  const settings = { sources: [folder(Object.fromEntries(files))], notes: folder() };
  const examples = { docs_search: { query: "walrus" }, docs_read: { refs: ["1.md", "2.md"] }, docs_list: {} };
  expect(await checkContract(server, { settings, examples })).toEqual([]);
});

test("resources are listed in pages, read as they are, and described", async () => {
  const text = "---\ntitle: T\n---\n# Head\nbody\n";
  const pages = Object.fromEntries(Array.from({ length: 1100 }, (_, at) => [`p/${at}.txt`, "x"]));
  const { client, resource } = await docs({ "a b.md": text, ...pages });
  const { resources } = await client.listResources();
  expect(new Set(resources.map(({ uri }) => uri)).size).toBe(1102);
  const uri = "docs://documents/a%20b.md";
  expect(resources[1]).toMatchObject({
    uri,
    mimeType: "text/markdown",
    size: text.length,
    annotations: { lastModified: expect.any(String) },
  });
  expect(await resource(uri)).toMatchObject({ text, mimeType: "text/markdown" });
  const meta = {
    id: "a b.md",
    size_bytes: text.length,
    preview: "# Head body",
    outline: [{ section: "head" }],
  };
  expect(JSON.parse((await resource(`${uri}/meta`)).text)).toMatchObject(meta);
  expect(JSON.parse((await resource("docs://documents")).text).documents[0]).toMatchObject({
    id: "a b.md",
    title: "T",
  });
  await expect(resource("docs://documents/none.md")).rejects.toThrow("not_found");
});

test("clients hear of a changed document and a changed list", async () => {
  const { root, client, subscribe } = await docs({ "a.md": "one" });
  const [updated, listed] = [vi.fn(), vi.fn()];
  client.setNotificationHandler("notifications/resources/list_changed", listed);
  await subscribe("docs://documents/a.md", updated);
  write(root, { "b.md": "new" });
  await vi.waitFor(() => expect(listed).toHaveBeenCalled(), 10_000);
  expect(updated).not.toHaveBeenCalled();
  write(root, { "a.md": "two" });
  await vi.waitFor(() => expect(updated).toHaveBeenCalled(), 10_000);
});

test("prompts bring the text that they ask about", async () => {
  const { client } = await docs({ "a.md": "A walrus eats clams." });
  for (const [name, args] of Object.entries({
    summarize: { doc_id: "a.md" },
    ask: { question: "What does a walrus eat?" },
  })) {
    const listed = (await client.listPrompts()).prompts.find((prompt) => prompt.name.endsWith(name));
    const { messages } = await client.getPrompt({ name: listed.name, arguments: args });
    expect(messages[0].content.text).toContain("> A walrus eats clams.");
  }
});
