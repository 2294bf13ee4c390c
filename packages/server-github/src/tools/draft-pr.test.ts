import { expect, test } from "vitest";
import { emulated } from "../../test/emulator.ts";
import { failure } from "../../test/fake.js";
import { times } from "../../test/fixtures.js";

const repo = "me/site";
const edit = { repo, title: "Fix the café", edits: [{ path: "src/a.ts", old: "one", new: "two" }] };
const files = { "src/a.ts": "const a = 'one';\n" };

test("edits, new files and deletions become one commit on a new branch, and a draft", async () => {
  const github = await emulated({ ...files, "old.txt": "bye\n", "keep.txt": "kept\n" });
  const reply = await github.text("gh_draft_pr", {
    ...edit,
    body: "Uses `vector<int>`, don't A & B",
    files: [
      { path: "docs/new #1.md", content: "# New\n" },
      { path: "empty", content: "" },
    ],
    delete: ["old.txt"],
  });
  expect(reply).toMatch(/^Opened draft me\/site#1 /);
  expect(reply).toContain("M src/a.ts +1 -1\n-1\tconst a = 'one';\n+1\tconst a = 'two';");

  const pull = await github.rest("GET", "/pulls/1");
  expect(pull).toMatchObject({ draft: true, body: "Uses `vector<int>`, don't A & B", base: { ref: "main" } });
  expect(pull.head.ref).toMatch(/^ferrule\/fix-the-cafe-\w{10}$/);
  const after = await github.snapshot(pull.head.ref);
  expect(Object.keys(after).sort()).toEqual(["README.md", "docs/new #1.md", "empty", "keep.txt", "src/a.ts"]);
  expect(String(after["src/a.ts"].bytes)).toBe("const a = 'two';\n");
  expect((await github.rest("GET", `/git/commits/${pull.head.sha}`)).parents).toMatchObject([
    { sha: github.main },
  ]);
  expect((await github.rest("GET", "/git/ref/heads/main")).object.sha).toBe(github.main);
});

async function drafted(github, args) {
  expect(await github.text("gh_draft_pr", { repo, title: "Change", ...args })).toMatch(/^Opened draft/);
  return github.snapshot((await github.rest("GET", "/pulls/1")).head.ref);
}

test("one line is added to a 300 KB changelog, and sending it whole is refused", async () => {
  const old = times(10_000, (n) => `- change number ${n} of many\n`).join("");
  const github = await emulated({ "CHANGELOG.md": `# Changes\n${old}` });
  const resent = { repo, title: "Log", files: [{ path: "CHANGELOG.md", content: "# Changes\n- new\n" }] };
  expect(await github.text("gh_draft_pr", resent)).toMatch(/^conflict: CHANGELOG.md exists .* Use edits/);
  const after = await drafted(github, {
    edits: [{ path: "CHANGELOG.md", old: "# Changes\n", new: "# Changes\n- new\n" }],
  });
  expect(String(after["CHANGELOG.md"].bytes)).toBe(`# Changes\n- new\n${old}`);
});

test("the executable bit is kept, set or cleared", async () => {
  const script = { bytes: "#!/bin/sh\necho one\n", mode: "100755" };
  const github = await emulated({
    "edited.sh": script,
    "replaced.sh": script,
    "cleared.sh": script,
    "plain.sh": "x\n",
  });
  const after = await drafted(github, {
    edits: [{ path: "edited.sh", old: "one", new: "two" }],
    files: [
      { path: "replaced.sh", content: "#!/bin/sh\n" },
      { path: "new.sh", content: "#!/bin/sh\n", executable: true },
      { path: "plain.sh", executable: true },
      { path: "cleared.sh", executable: false },
    ],
  });
  const executable = Object.keys(after).filter((path) => after[path].mode === "100755");
  expect(executable.sort()).toEqual(["edited.sh", "new.sh", "plain.sh", "replaced.sh"]);
  expect(String(after["plain.sh"].bytes)).toBe("x\n");
});

test("a file can be renamed to another case", async () => {
  const github = await emulated({ "docs/Guide.md": "x\n" });
  const after = await drafted(github, {
    files: [{ path: "docs/guide.md", content: "x\n" }],
    delete: ["docs/Guide.md"],
  });
  expect(Object.keys(after).sort()).toEqual(["README.md", "docs/guide.md"]);
});

test("a file keeps its byte order mark, line ends and encoding", async () => {
  const saved = (text) => ({
    bom: Buffer.from(`\ufeff${text}`),
    crlf: Buffer.from(text.replaceAll("\n", "\r\n")),
    utf16: Buffer.from(`\ufeff${text}`, "utf16le"),
    latin1: Buffer.from(text, "latin1"),
  });
  const github = await emulated(saved("café\n one\nend\n"));
  const expected = saved("café\n two\nlines\nend\n");
  const after = await drafted(github, {
    edits: Object.keys(expected).map((path) => ({ path, old: "one\n", new: "two\nlines\n" })),
  });
  for (const [path, bytes] of Object.entries(expected)) expect(after[path].bytes, path).toEqual(bytes);
});

test.each(
  ["POST /git/trees", "POST /git/commits", "POST /git/refs", "POST /pulls"].flatMap((route) => [
    [route, "before"],
    [route, "after"],
  ]),
)(
  "when %s fails %s taking effect, repeating the call leaves one branch and one draft",
  async (broken, when) => {
    const github = await emulated(files);
    let attempts = 0;
    github.faults.next = async (route, forward) => {
      if (route !== broken || attempts++ > 0) return forward();
      if (when === "after") await forward();
      return failure(502, "Bad Gateway");
    };
    const isFound = when === "after" && /refs|pulls/.test(broken);
    expect(await github.text("gh_draft_pr", edit)).toMatch(isFound ? /^Opened draft/ : /^unknown_outcome/);
    expect(attempts).toBe(1);
    expect(await github.text("gh_draft_pr", edit)).toMatch(
      isFound ? /^Already open \(draft\): me\/site#1/ : /^Opened draft me\/site#1/,
    );
    expect(await github.rest("GET", "/pulls?state=all")).toHaveLength(1);
    expect(await github.rest("GET", "/git/matching-refs/heads/ferrule")).toHaveLength(1);
  },
);

test("a commit is added to our draft, once", async () => {
  const github = await emulated(files);
  await github.text("gh_draft_pr", edit);
  const more = { repo, pr: 1, title: "Again", edits: [{ path: "src/a.ts", old: "two", new: "two, three" }] };
  expect(await github.text("gh_draft_pr", more)).toMatch(/^Added \w{7} to the draft me\/site#1/);
  expect(await github.text("gh_draft_pr", { ...more, pr: "me/site#1" })).toMatch(/^Already in me\/site#1/);
  const after = await github.snapshot((await github.rest("GET", "/pulls/1")).head.ref);
  expect(String(after["src/a.ts"].bytes)).toBe("const a = 'two, three';\n");
});

test("a draft opens from a pushed branch, which is then never committed to", async () => {
  const github = await emulated(files);
  await github.rest("POST", "/git/refs", { ref: "refs/heads/topic", sha: github.main });
  const args = { repo, title: "Topic", head: "topic" };
  expect(await github.text("gh_draft_pr", { ...args, head: "absent" })).toMatch(
    /^not_found: me\/site has no branch absent/,
  );
  expect(await github.text("gh_draft_pr", args)).toMatch(/^Opened draft me\/site#1/);
  expect(await github.text("gh_draft_pr", args)).toMatch(/^Already open/);
  expect(await github.text("gh_draft_pr", { ...edit, pr: "1" })).toMatch(
    /^denied: .* only to its own ferrule\/ branches/,
  );
  expect(await github.text("gh_draft_pr", { ...edit, head: "topic" })).toMatch(/^invalid/);
});

test("a change that cannot be made is named, and nothing is written", async () => {
  const github = await emulated({ ...files, link: { bytes: "src", mode: "120000" } });
  github.faults.next = (route, forward) => (route.startsWith("GET") ? forward() : failure(500, "written"));
  const content = "x";
  for (const [args, expected] of [
    [{ edits: [{ path: "src/a.ts", old: "absent", new: "" }] }, /^not_found: old is not in src\/a.ts/],
    [{ edits: [{ path: "src/a.ts", old: "one", new: "one" }] }, /would change nothing/],
    [{ delete: ["nope.txt"] }, /^not_found: nope.txt does not exist/],
    [{ delete: ["src"] }, /is a folder/],
    [{ files: [{ path: "src", content }] }, /is a folder/],
    [{ files: [{ path: "src/a.ts/b", content }] }, /is not a folder/],
    [{ files: [{ path: "link/b", content }] }, /is not a folder/],
    [{ files: [{ path: "link", content }] }, /symbolic link/],
    [{ files: [{ path: "SRC/b.ts", content }] }, /differs from the existing src only in case/],
    [
      {
        files: [
          { path: "n", content },
          { path: "n/m", content },
        ],
      },
      /as a file and as a folder/,
    ],
    [{ files: [{ path: "a/../../b", content }] }, /^invalid: .* not a path/],
    [{ files: [{ path: "/", content }] }, /A path is empty/],
    [{ edits: edit.edits, delete: ["./src/a.ts"] }, /in two ways/],
    [{ edits: edit.edits, base: "absent" }, /has no branch absent/],
    [{}, /nothing to commit/],
  ]) {
    expect(await github.text("gh_draft_pr", { repo, title: "Bad", ...args })).toMatch(expected);
  }
});

test("a leaked credential can be removed, and not added", async () => {
  const leaked = `ghp_${"a1".repeat(18)}`;
  const github = await emulated({ "config.js": `token = "${leaked}"\n` });
  const adding = { repo, title: "Add", files: [{ path: "b", content: leaked }] };
  expect(await github.text("gh_draft_pr", adding)).toMatch(/^denied: The text holds a GitHub token/);
  const after = await drafted(github, {
    edits: [{ path: "config.js", old: `"${leaked}"`, new: "env.TOKEN" }],
  });
  expect(String(after["config.js"].bytes)).toBe("token = env.TOKEN\n");
});

test.each(["legacy", "modern"])(
  "the person sees the exact change before anything is written (%s)",
  async (era) => {
    const github = await emulated(files, { settings: {}, approve: true, era });
    await drafted(github, { edits: edit.edits, files: [{ path: "b", content: "1\n2" }] });
    expect(github.asked).toEqual([
      "Open a draft pull request in me/site, into main (private)\n\nChange\n\nM src/a.ts\n- one\n+ two\n\nA b\n+ 1\n+ 2",
    ]);
  },
);
