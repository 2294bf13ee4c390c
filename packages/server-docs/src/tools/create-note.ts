import { existsSync, mkdirSync } from "node:fs";
import { exactName, FerruleError, oneLine, z } from "@ferrule/core";
import { Whitelist } from "@ferrule/core/files";
import { appendToFile, createFile, fileError, withPathsLocked } from "@ferrule/core/internal/files";
import { tool } from "../define.ts";
import { slugOf } from "../index/layout.ts";
import { documentResource } from "../resources.ts";

const MAX_NOTE_BYTES = 16 * 1024 * 1024;
const MAX_NAME_BYTES = 120;
const MAX_SAME_NAME = 1000;
// Windows' device names, and the names of files that agents take instructions from.
const RESERVED = /^(?:con|prn|aux|nul|com\d|lpt\d|claude|agents|gemini|skill|copilot-instructions)$/;

function nameFor(title: string): string {
  const characters = [...slugOf(title.replace(/[./\\:]/g, " ")).replace(/-+/g, "-")];
  while (Buffer.byteLength(characters.join("")) > MAX_NAME_BYTES) characters.pop();
  const name = characters.join("").replace(/^-|-$/g, "") || "note";
  return RESERVED.test(name) ? `${name}-note` : name;
}

/** Finds the note with this title, or a free file name for it. Different titles can give the same name. */
function placeFor(whitelist: Whitelist, title: string) {
  const name = nameFor(title);
  for (let number = 1; number <= MAX_SAME_NAME; number++) {
    const place = whitelist.locate(`./${name}${number > 1 ? `-${number}` : ""}.md`, "write", {
      follow: false,
    });
    if (!existsSync(place.path)) return { place };
    const text = whitelist.readUnmasked(place, MAX_NOTE_BYTES).bytes.toString();
    const heading = text.split("\n", 1)[0]?.trim().normalize();
    if (heading?.toLowerCase() === `# ${title}`.toLowerCase()) return { place, text };
  }
  throw new FerruleError("conflict", `Too many notes are named like ${name}`, "Choose another title");
}

function save(whitelist: Whitelist, title: string, content: string, append = false) {
  const { place, text } = placeFor(whitelist, title);
  const body = content.endsWith("\n") ? content : `${content}\n`;
  if (text === undefined)
    createFile(whitelist, place, body.startsWith(`# ${title}\n`) ? body : `# ${title}\n\n${body}`);
  else if (append) {
    const addition = `${text.endsWith("\n") ? "" : "\n"}\n${body}`;
    appendToFile(whitelist, place, text.includes("\r\n") ? addition.replace(/\r?\n/g, "\r\n") : addition);
  } else {
    const what = `The note ${exactName(place.name)} already has that title`;
    throw new FerruleError("conflict", what, "Set append to add to it, or choose another title");
  }
  return { place, isNew: text === undefined };
}

export const createNote = tool({
  name: "create_note",
  effect: "add",
  local: true,
  description: "Save a Markdown note, searchable at once. With append, add to the note with that title.",
  input: { title: z.string().max(300), content: z.string().max(1_000_000), append: z.boolean().optional() },
  when: ({ notes }) => notes !== undefined,
  target: ({ title }) => nameFor(title),
  async run({ title: given, content, append }, { catalog, signal }) {
    const title = oneLine(given).normalize();
    if (!title) throw new FerruleError("invalid", "The title is empty", "Give the note a title");
    const { settings, host } = catalog.registry;
    const folder = settings.notes as string;
    // Made first, so that a link that later takes the folder's place opens nothing new.
    const whitelist = new Whitelist({ dirs: [folder], host });
    whitelist.demand({ path: whitelist.base, name: folder }, "write");
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw fileError(error, folder);
    }
    const sources = await catalog.sources();
    const { place, isNew } = await withPathsLocked([whitelist.base], signal, () =>
      save(whitelist, title, content, append),
    );
    for (const { collection } of sources) {
      if (!place.path.startsWith(collection.provider.root)) continue;
      collection.changed();
      await collection.list();
    }
    const { id } = await catalog.require(place.path);
    return `${isNew ? "Created" : "Added to"} ${documentResource.uriOf({ doc_id: id })}`;
  },
});
