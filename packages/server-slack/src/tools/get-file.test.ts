import { http } from "msw";
import sharp from "sharp";
import { expect, test } from "vitest";
import { loginPage } from "../../test/fake.js";
import { ana, deploys, network, refAbove, slack, start } from "../../test/setup.js";

const LOG = Array.from(
  { length: 6000 },
  (_, n) => `${n === 4000 ? "ERROR disk full" : "INFO step"} ${n + 1} of the nightly build`,
).join("\n");

test("a long log is paged from one download, or cut to a range or a pattern", async () => {
  const { id } = slack.addFile("build.log", LOG, deploys);
  const { call, text } = await start();
  const first = await call("slack_get_file", { file: id });
  expect(first.text).toMatch(/^F\w+ build.log, \d+ KB\n1\tINFO step 1 /);
  const last = Number(first.text.split("\n").at(-2).split("\t")[0]);
  expect(await text("get_file", { file: id, cursor: first.cursor })).toContain(`KB\n${last + 1}\tINFO`);
  expect((await text("get_file", { file: id, lines: "-1" })).split("\n")[1]).toMatch(/^6000\t/);
  expect((await text("get_file", { file: id, pattern: "error" })).match(/^\d+/gm)).toEqual([
    "3999",
    "4000",
    "4001",
    "4002",
    "4003",
  ]);
  expect(slack.calls("files-pri")).toHaveLength(1);
});

test("a file is named by its id, its links or its message", async () => {
  const file = slack.addFile("notes.txt", "hello", deploys);
  slack.say(deploys, ana, "See this", { files: [file] });
  const { text } = await start();
  const channel = await text("read", { targets: "#eng-deploys" });
  expect(channel).toContain(`> [file ${file.id} notes.txt, 5 B]`);
  for (const given of [
    `https://acme.slack.com/files/${ana.id}/${file.id}/notes.txt`,
    `https://files.slack.com/files-pri/T0ACME00001-${file.id}/download/notes.txt`,
    refAbove(channel, "See this"),
  ]) {
    expect(await text("get_file", { file: given })).toContain("1\thello");
  }
  expect(await text("get_file", { file: "notes.txt" })).toMatch(/^invalid: .*slack_search/);
});

test("an image comes as an image", async () => {
  const png = await sharp({ create: { width: 40, height: 20, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const { id } = slack.addFile("shot.png", png, deploys, { mimetype: "image/png" });
  const { call, text } = await start();
  expect((await call("slack_get_file", { file: id })).content.map(({ type }) => type)).toEqual([
    "text",
    "image",
  ]);
  expect(await text("get_file", { file: id, pattern: "x" })).toMatch(
    /^invalid: shot\.png is not text \(.+\)\. Leave pattern out/,
  );
});

test.each([
  ["a BOM and CRLF", Buffer.from("\ufeffZoë\r\nsecond\r\n")],
  ["UTF-16", Buffer.from("\ufeffZoë\nsecond", "utf16le")],
])("text saved with %s reads like clean text", async (_, bytes) => {
  const { id } = slack.addFile("a.txt", bytes, deploys);
  expect(await (await start()).text("get_file", { file: id })).toMatch(/\n1\tZoë\n2\tsecond$/);
});

test("a sign-in page served as the file is an error, and a real HTML file is not", async () => {
  const { id } = slack.addFile("report.html", "<p>Numbers</p>", deploys, { mimetype: "text/html" });
  slack.faults["files-pri"] = (nth) => (nth === 1 ? loginPage() : undefined);
  const { text } = await start();
  expect(await text("get_file", { file: id })).toMatch(/^auth: .*files:read/);
  expect(await text("get_file", { file: id })).toContain("Numbers");
});

test("a file on another host is not fetched, directly or by a redirect", async () => {
  const seen = [];
  network.use(
    http.all("http://127.0.0.1:10/*", ({ request }) => void seen.push(request) ?? new Response("x")),
  );
  const url = "http://127.0.0.1:10/a.txt";
  const elsewhere = slack.addFile("a.txt", "x", deploys, { url_private: url });
  const external = slack.addFile("b.txt", "x", deploys, { url_private: url, is_external: true });
  const redirected = slack.addFile("c.txt", "x", deploys);
  slack.faults["files-pri"] = () => Response.redirect(url, 302);
  const { text } = await start();
  for (const { id } of [elsewhere, external, redirected])
    expect(await text("get_file", { file: id })).toMatch(/^denied: .*127.0.0.1:10/);
  expect(seen).toEqual([]);
});

test("a file over the limit is refused before it is downloaded", async () => {
  const { id } = slack.addFile("video.mp4", "x", deploys, { size: 900e6 });
  expect(await (await start()).text("get_file", { file: id })).toMatch(/^too_large: .*858 MB/);
  expect(slack.calls("files-pri")).toEqual([]);
});

test("a canvas comes as Markdown", async () => {
  const { id } = slack.addFile("Runbook", "", deploys, {
    mimetype: "application/vnd.slack-docs",
    mode: "quip",
  });
  const html = '<h1 id="temp:C:a">Runbook</h1><ul><li>Drain <b>first</b></li></ul>';
  slack.faults["files-pri"] = () => new Response(html, { headers: { "content-type": "text/html" } });
  expect(await (await start()).text("get_file", { file: id })).toMatch(
    /\n1\t# Runbook\n2\t\n3\t- Drain \*\*first\*\*$/,
  );
});

const linesOf = (reply) => reply.match(/(?<=^\d+\t).+/gm);

test("a canvas keeps its ticks, numbers, nesting, links, names and code", async () => {
  const html = `<div class="quip-canvas-content">
<div data-section-style='7'><ul id='a'><li class='checked' value='1'><span>Book</span><br/></li><ul><li class=''><span>Pay</span><br/></li></ul></ul></div>
<div data-section-style='6'><ul><li value='1'>One<br/></li><ul><li>Inner<br/></li></ul><li>Two<br/></li></ul></div>
<p class="line"><lnk href="https://example.com/?a=1&amp;b=2">Plan</lnk> by <control><a>@${ana.id}</a></control></p>
<p><i>See</i> <img src="/collab-slack-blob/a/F0123456789" alt="chart"></p>
<p class="prettyprint line">if (a &lt; b)</p><p class="prettyprint line">  run()</p></div>`;
  const { id } = slack.addFile("Launch", html, deploys, {
    mimetype: "application/vnd.slack-docs",
    mode: "quip",
  });
  expect(linesOf(await (await start()).text("get_file", { file: id }))).toEqual([
    "- [x] Book",
    "  - [ ] Pay",
    "1. One",
    "   1. Inner",
    "2. Two",
    "[Plan](https://example.com/?a=1&b=2) by @Ana Silva",
    "_See_ [picture: chart] F0123456789",
    "```",
    "if (a < b)",
    "  run()",
    "```",
  ]);
});

test("a link to a list gives its rows, as a person sees them", async () => {
  const schema = [
    { id: "C1", name: "Task" },
    { id: "C2", name: "Owner" },
    { id: "C3", name: "Status", options: { choices: [{ value: "Opt1", label: "In review" }] } },
    { id: "C4", name: "Done", type: "todo_completed" },
  ];
  const items = [
    {
      fields: [
        { column_id: "C3", select: ["Opt1"] },
        { column_id: "C1", text: "a|b" },
        { column_id: "C2", user: [ana.id] },
      ],
    },
    { fields: [{ column_id: "C4", checkbox: true }] },
  ];
  const { id } = slack.addFile("Tasks", "", deploys, { mode: "list", list_metadata: { schema }, items });
  slack.pageSize = 1;
  const file = `https://acme.slack.com/lists/T0ACME00001/${id}`;
  const { text } = await start();
  expect(linesOf(await text("get_file", { file }))).toEqual([
    "|Task|Owner|Status|Done|",
    "|-|-|-|-|",
    "|a\\|b|@Ana Silva|In review|[ ]|",
    "||||[x]|",
  ]);
  slack.scopes.user = slack.scopes.user.filter((scope) => scope !== "lists:read");
  expect(await text("get_file", { file })).toMatch(/^auth: .*lists:read/);
});

test("a clip gives its transcript, however large the video", async () => {
  const cues = slack.addFile(
    "a.vtt",
    "\ufeffWEBVTT\r\n\r\n1\r\n00:00:01.200 --> 00:00:03.000\r\nShip it\r\non Friday\r\n",
  );
  const { id } = slack.addFile("demo.mp4", "", deploys, {
    size: 900e6,
    vtt: `${slack.origin}/files-tmb/${cues.id}/a.vtt`,
  });
  expect(await (await start()).text("get_file", { file: id })).toMatch(
    /\n1\t00:01 Ship it on Friday\nLeft out: the sound/,
  );
});

test("a fragment and outline choose part of a file", async () => {
  const { id } = slack.addFile("guide.md", "# Keys\n\nRotate\n\n# Backups\n\nNightly\n", deploys);
  const { text } = await start();
  const part = await text("get_file", { file: `${id}#Backups` });
  expect(part).toContain("Nightly");
  expect(part).not.toContain("Rotate");
  const outline = await text("get_file", { file: id, outline: true });
  expect(outline).toMatch(/Keys.*Backups/s);
  expect(outline).not.toContain("Nightly");
});
