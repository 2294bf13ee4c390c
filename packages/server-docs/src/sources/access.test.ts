import { chmodSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@ferrule/core/testing";
import { expect, onTestFinished, test } from "vitest";
import { docx, pdf } from "../../../core/test/documents.js";
import { docs, folder, idsIn, open, write } from "../../test/world.js";

const binary = fileURLToPath(new URL("../../dist/bin/start.js", import.meta.url));
const BODY = "a1b2c3d4e5".repeat(4);
const TOKEN = `ghp_${BODY}`;

async function start(args, env) {
  const session = await launch(binary, args, { env });
  onTestFinished(session.close);
  return { ...session, search: async (query) => (await session.call("docs_search", { query })).text };
}

test("a credential is in no reply and cannot be searched for, whatever the format", async () => {
  const files = {
    "a.md": `---\ntitle: T ${TOKEN}\n---\n# H ${TOKEN}\nwalrus ${TOKEN.replace("_", "\\_")}`,
    "b.txt": Buffer.from(`\ufeffwalrus ${TOKEN}`, "utf16le"),
    "c.html": `<p>A walrus ghp_<span>${BODY}</span></p>`,
    "d.docx": docx([`The walrus ${TOKEN}`]),
    "e.pdf": pdf([[`walrus ${TOKEN}`]]),
    "f.csv": `name,${TOKEN}\nwalrus,1`,
  };
  const { search, ids, read, list, resource, client } = await docs(files);
  expect(await ids("walrus")).toHaveLength(6);
  expect(await search("walrus")).toContain("Left out: credentials, masked");
  expect(await read("d.docx")).toMatch(/ghp\\?_\[masked.*\nLeft out: credentials/);
  for (const query of [BODY, "abcd"]) expect(await ids(query)).toEqual([]);
  const replies = [await search("walrus"), await list(), await resource("docs://documents")];
  const [summarize] = (await client.listPrompts()).prompts;
  for (const id of Object.keys(files)) {
    const uri = `docs://documents/${id}`;
    const prompt = await client.getPrompt({ name: summarize.name, arguments: { doc_id: id } });
    replies.push(await read(id), await resource(uri), await resource(`${uri}/meta`), prompt);
  }
  expect(JSON.stringify(replies)).not.toContain(BODY.slice(0, 10));
});

test("servers with and without --unmask or --deny never answer from each other's index", async () => {
  const root = folder({ "a.md": `walrus ${TOKEN}`, "private/b.md": "walrus narwhal" });
  const env = { XDG_CACHE_HOME: folder() };
  const unmasked = await start([root, "--unmask"], env);
  expect(await unmasked.search("walrus")).toContain(TOKEN);
  const usual = await start([root], env);
  expect(await usual.search("walrus")).not.toContain(BODY);
  const denying = await start([root, "--deny", "private"], env);
  expect(await denying.search("walrus narwhl")).not.toMatch(/narwhal|b\.md/);
  expect(idsIn(await usual.search("narwhal"))).toEqual(["private/b.md"]);
  expect(await unmasked.search("walrus")).toContain(TOKEN);
});

test("a deny rule holds from the next call, in every way to a document, until it is removed", async () => {
  const root = folder({ "docs/a.md": "walrus", "docs/private/b.md": "walrus narwhal" });
  const notes = join(root, "docs/notes");
  const { ids, search, read, list, resource, call } = await open({ sources: [join(root, "docs")], notes });
  expect(await ids("narwhal")).toEqual(["private/b.md"]);
  const deny = ["Read(./docs/private/**)", "Edit(./docs/notes/**)"];
  write(root, { ".claude/settings.json": JSON.stringify({ permissions: { deny } }) });
  expect(await search("narwhal")).toMatch(/^No document.*\nLeft out: 1 file, under a deny rule/);
  expect(await list()).not.toContain("b.md");
  expect(await list("private")).toMatch(/^denied/);
  for (const ref of ["private/b.md", "private/none.md", join(root, "docs/private/b.md")])
    expect(await read(ref)).toMatch(/^denied/);
  await expect(resource("docs://documents/private/b.md")).rejects.toThrow("denied");
  expect((await call("docs_create_note", { title: "a", content: "b" })).text).toMatch(/^denied/);
  rmSync(join(root, ".claude/settings.json"));
  expect(await ids("narwhal")).toEqual(["private/b.md"]);
});

test("a search and a list account for protected files, other formats and links", async () => {
  const { root, search, list, read, resource } = await docs({
    ".ssh/k.txt": "walrus",
    "a.tex": "walrus",
    "b.md.gz": "",
    "c.js": "",
  });
  symlinkSync(folder({ "o.md": "walrus" }), join(root, "shared"));
  for (const reply of [await search("walrus"), await list()]) {
    expect(reply).toContain("Left out: 1 protected file");
    expect(reply).toContain("Left out: 2 files (a.tex, b.md.gz), in a format that is not indexed");
    expect(reply).toContain("Left out: 1 link (shared), leading out of the source");
  }
  expect(await search("walrus")).not.toContain(".gitignore");
  write(root, { ".gitignore": "build" });
  expect(await search("walrus")).toContain("Left out: files that .gitignore covers");
  expect(JSON.parse((await resource("docs://documents")).text).documents).toEqual([]);
  expect(await read("a.tex")).toMatch(/^invalid: a.tex is in a format that is not indexed/);
});

test.skipIf(!process.getuid?.())("unreadable files and folders are named", async () => {
  const root = folder({ "a.md": "walrus", "shut/b.md": "walrus" });
  for (const name of ["a.md", "shut"]) chmodSync(join(root, name), 0);
  const { search } = await open({ sources: [root] });
  const reply = await search("walrus");
  chmodSync(join(root, "shut"), 0o700);
  expect(reply).toContain("Left out: a.md, shut, unreadable");
});

test("appends to one note from three processes all land", async () => {
  const notes = folder();
  const env = { XDG_CACHE_HOME: folder(), XDG_STATE_HOME: folder() };
  const servers = await Promise.all([1, 2, 3].map(() => start([notes, "--notes", notes], env)));
  const lines = Array.from({ length: 45 }, (_, at) => `line ${at}`);
  const append = (content, at) =>
    servers[at % 3].call("docs_create_note", { title: "Log", content, append: true });
  const replies = await Promise.all(lines.map(append));
  expect(replies.filter(({ isError }) => isError)).toEqual([]);
  const saved = readFileSync(join(notes, "log.md"), "utf8").split("\n").filter(Boolean);
  expect(saved.sort()).toEqual(["# Log", ...lines].sort());
});
