// Each job is what a model would have to do on each server. `call` makes one tool call and gives its text.
// The reference cannot search contents, so it is told which files to open, at no cost.
import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { undoId } from "../../../packages/server-fs/test/files.js";
import { CLASS, CLASS_FILE, logLine } from "./inputs.js";

/** Each server changes a text in its turn, so each finds what the other left. */
function swapping(old, replacement) {
  const pair = [replacement, old];
  return () => [...pair.reverse()];
}

export function repositoryJobs({ folder, files, users }) {
  const at = (name) => join(folder, name);
  const nextNames = swapping(CLASS, "RetryAllowance");
  const nextTitles = swapping("# Shop", "# Store");
  const bulk = "packages/account";
  return {
    overview: {
      facts: ["README.md", "packages", "queue", "account"],
      ferrule: (call) => call("fs_list", { depth: 2 }),
      async reference(call) {
        for (const path of [folder, at("packages")]) await call("list_directory", { path });
      },
    },
    "find a class": {
      facts: [CLASS_FILE, `export class ${CLASS}`],
      ferrule: (call) => call("fs_search", { pattern: `class ${CLASS}`, context: 3 }),
      // It cannot know that the class is at the file's end.
      async reference(call) {
        const path = await call("search_files", { path: folder, pattern: "**/retry-budget*" });
        await call("read_text_file", { path });
      },
    },
    "rename it in 12 files": {
      facts: users,
      async ferrule(call) {
        const [pattern, to] = nextNames();
        await call("fs_search", { pattern });
        await call("fs_replace", { pattern, to, expect: 36 });
      },
      async reference(call) {
        const [from, to] = nextNames();
        await call("read_multiple_files", { paths: users.map(at) });
        for (const name of users) {
          const lines = files[name].split("\n").filter((line) => line.includes(CLASS));
          const edits = lines.map((line) => ({
            oldText: line.replaceAll(CLASS, from),
            newText: line.replaceAll(CLASS, to),
          }));
          await call("edit_file", { path: at(name), edits });
        }
      },
    },
    "read a small file": {
      rounds: 300,
      facts: ["Orders, invoices"],
      ferrule: (call) => call("fs_read", { paths: ["README.md"] }),
      reference: (call) => call("read_text_file", { path: at("README.md") }),
    },
    "edit a line": {
      rounds: 100,
      facts: ["# Shop", "# Store"],
      ferrule(call) {
        const [old, to] = nextTitles();
        return call("fs_edit", { edits: [{ path: "README.md", old, new: to }] });
      },
      reference(call) {
        const [oldText, newText] = nextTitles();
        return call("edit_file", { path: at("README.md"), edits: [{ oldText, newText }] });
      },
    },
    "write a file": {
      rounds: 30,
      facts: ["note.md"],
      ferrule: (call) => call("fs_write", { path: "note.md", content: "A note.\n", mode: "overwrite" }),
      reference: (call) => call("write_file", { path: at("note.md"), content: "A note.\n" }),
    },
    "move a folder and back": {
      // Ours also looks for imports that break.
      facts: ["moved"],
      async ferrule(call) {
        await call("fs_move", { from: bulk, to: "moved" });
        await call("fs_move", { from: "moved", to: bulk });
      },
      async reference(call) {
        await call("move_file", { source: at(bulk), destination: at("moved") });
        await call("move_file", { source: at("moved"), destination: at(bulk) });
      },
    },
    "delete a folder and undo": {
      rounds: 3,
      facts: [`Undid: Deleted ${bulk}/`],
      ferrule: async (call) => call("fs_undo", { id: undoId(await call("fs_delete", { paths: [bulk] })) }),
    },
    "file resource": {
      facts: ["export class"],
      ferrule: (_, read) => read(pathToFileURL(at(CLASS_FILE)).href),
    },
    "folder resource": { facts: ["README.md"], ferrule: (_, read) => read(`${pathToFileURL(folder).href}/`) },
  };
}

export const crowdJobs = (folder) => ({
  "name search": {
    rounds: 1,
    facts: ["order-777-31.ts"],
    ferrule: (call) => call("fs_list", { glob: "order-777-*" }),
    reference: (call) => call("search_files", { path: folder, pattern: "**/order-777-*" }),
  },
  overview: { rounds: 3, facts: ["100,000 files"], ferrule: (call) => call("fs_list", {}) },
});

export function logJobs(folder, total) {
  const path = join(folder, `${total}.log`);
  const middle = total / 2;
  return {
    "21 lines in the middle": {
      rounds: 3,
      facts: [logLine(middle), logLine(middle + 20)],
      ferrule: (call) => call("fs_read", { paths: [`${total}.log:${middle}-${middle + 20}`] }),
      // Its only way there is all the lines before, and past this size those do not fit a message.
      reference: total <= 50_000 && ((call) => call("read_text_file", { path, head: middle + 20 })),
    },
    "last 20 lines": {
      rounds: 3,
      facts: [logLine(total)],
      ferrule: (call) => call("fs_read", { paths: [`${total}.log:-20`] }),
      reference: (call) => call("read_text_file", { path, tail: 21 }),
    },
    "search it": {
      rounds: 3,
      facts: [`${middle}:${logLine(middle)}`],
      ferrule: (call) => call("fs_search", { pattern: `request=${middle} `, path: `${total}.log` }),
    },
    // The jobs above find the lines already counted. This one costs what a first read does.
    "last 20 lines, after a change": {
      rounds: 3,
      facts: [logLine(total)],
      ferrule(call) {
        utimesSync(path, new Date(), new Date());
        return call("fs_read", { paths: [`${total}.log:-20`] });
      },
      reference: (call) => call("read_text_file", { path, tail: 21 }),
    },
  };
}

/** A program goes on writing to the log between reads. The caller cuts it back afterwards. */
export function growingLogJobs(folder, total) {
  const path = join(folder, `${total}.log`);
  const afterGrowing = (read) => (call) => {
    appendFileSync(path, `${logLine(total + 1)}\n`);
    return read(call);
  };
  return {
    "last 20 lines, after it grew": {
      rounds: 30,
      facts: [logLine(total + 1)],
      ferrule: afterGrowing((call) => call("fs_read", { paths: [`${total}.log:-20`] })),
      reference: afterGrowing((call) => call("read_text_file", { path, tail: 21 })),
    },
  };
}

export const largeEditJobs = {
  "edit a line": {
    rounds: 1,
    facts: ["# Title."],
    ferrule: (call) => call("fs_edit", { edits: [{ path: "large.txt", old: "# Title", new: "# Title." }] }),
  },
};

export const photoJobs = (folder, width) => ({
  "read a photo": {
    rounds: 3,
    facts: ["image/jpeg"],
    ferrule: (call) => call("fs_read", { paths: [`${width}.jpg`] }),
    reference: (call) => call("read_media_file", { path: join(folder, `${width}.jpg`) }),
  },
});
