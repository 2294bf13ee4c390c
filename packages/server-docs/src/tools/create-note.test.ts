import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { docs, folder, open } from "../../test/world.js";

test("a note is searchable at once, even in an ignored folder, and never replaces another", async () => {
  const root = folder({ ".gitignore": "notes/" });
  const notes = join(root, "notes");
  const { call, ids, resource } = await open({ sources: [root], notes });
  const note = async (title, content, append?) =>
    (await call("docs_create_note", { title, content, append })).text;
  expect(await note("C++", "walrus")).toBe("Created docs://documents/notes/c.md");
  expect(await ids("walrus")).toEqual(["notes/c.md"]);
  expect(await note("C++", "other")).toMatch(/^conflict/);
  expect(await note("C#", "narwhal", true)).toBe("Created docs://documents/notes/c-2.md");
  expect(await note("C++", "beluga", true)).toMatch(/^Added/);
  expect(readFileSync(join(notes, "c.md"), "utf8")).toBe("# C++\n\nwalrus\n\nbeluga\n");
  expect((await resource("docs://documents/notes/c-2.md")).text).toContain("narwhal");
  for (const title of ["../../up", "CLAUDE", "?"]) await note(title, "x");
  expect(readdirSync(notes).sort()).toEqual(["c-2.md", "c.md", "claude-note.md", "note.md", "up.md"]);
});

test("without a notes folder there is no such tool", async () => {
  const { tools } = await (await docs({})).client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(["docs_search", "docs_read", "docs_list"]);
});

test("a notes folder elsewhere leaves the documents' ids alone, and takes none of them", async () => {
  const root = folder({ "a.md": "walrus", "notes/a.md": "walrus two" });
  const { call, ids, read } = await open({ sources: [root], notes: join(folder(), "notes") });
  const { text } = await call("docs_create_note", { title: "a", content: "walrus three" });
  expect(text).toBe("Created docs://documents/_notes/a.md");
  expect((await ids("walrus")).sort()).toEqual(["_notes/a.md", "a.md", "notes/a.md"]);
  expect(await read("a.md", "notes/a.md", "_notes/a.md")).toMatch(/walrus\n.*two.*three/s);
});

test("a server without notes does not take them out of another's index", async () => {
  const root = folder({ ".gitignore": "notes/", "notes/a.md": "walrus", "b.md": "other" });
  const env = { XDG_CACHE_HOME: folder() };
  const { ids } = await open({ sources: [root], notes: join(root, "notes") }, { env });
  expect(await ids("walrus")).toEqual(["notes/a.md"]);
  expect(await (await open({ sources: [root] }, { env })).ids("walrus")).toEqual([]);
  expect(await ids("walrus")).toEqual(["notes/a.md"]);
});
