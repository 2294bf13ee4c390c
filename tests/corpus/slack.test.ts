// Real responses from wee-slack and the Java SDK, and Slack's method reference from slack-api-ref.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ana, deploys, quoted, slack, start } from "../../packages/server-slack/test/setup.js";
import { manifestScopes, TEAM } from "../../packages/server-slack/test/workspace.js";

const data = process.env.FERRULE_DATA;
if (!data) throw new Error("Set FERRULE_DATA to the folder of public test data");

const load = (folder, name) => JSON.parse(readFileSync(join(data, "slack", folder, name), "utf8"));
const filesIn = (folder, pattern = /\.json$/) =>
  readdirSync(join(data, "slack", folder)).filter((name) => pattern.test(name));
const answer = (method, body) => {
  slack.faults[method] = () => Response.json({ ...body, ok: true, response_metadata: {} });
};
/** Only one kind of call leads to each of these, so the check makes sure that it met them. */
const METHODS_OF_ONE_JOB = [
  "bookmarks.list",
  "chat.deleteScheduledMessage",
  "chat.scheduleMessage",
  "chat.scheduledMessages.list",
  "conversations.mark",
  "pins.list",
  "slackLists.items.list",
  "usergroups.users.list",
];
const FAULTY = /^internal: |\bundefined\b|\bNaN\b|\[object /m;

describe("recorded responses", () => {
  test.each(filesIn("responses", /history/))("%s", async (name) => {
    const { messages } = load("responses", name);
    slack.messages.set(deploys.id, messages.toReversed());
    answer("conversations.history", { messages });
    const reply = await (await start()).text("read", { targets: deploys.id });
    expect(reply).not.toMatch(FAULTY);
    expect(reply.match(/^\d\d:\d\d .* [a-z]{3}\d{16}/gm)).toHaveLength(messages.length);
    const facts = messages.flatMap(({ text, files = [], attachments = [] }) => [
      ...text.split(/[<>|]/).filter((part) => !part.startsWith("mailto:")),
      ...files.map(({ id }) => id),
      ...attachments.flatMap((item) => [item.title, item.text.replaceAll("&amp;", "&")]),
    ]);
    for (const fact of facts) expect(quoted(reply).join("\n")).toContain(fact);
    for (const { name: emoji, count } of messages.flatMap(({ reactions = [] }) => reactions)) {
      expect(reply).toContain(`:${emoji}:${count}`);
    }
  });

  test.each(filesIn("responses", /conversations_info/))("%s", async (name) => {
    const { channel } = load("responses", name);
    answer("conversations.info", { channel });
    const reply = await (await start()).text("find", { query: channel.id });
    const title = channel.is_im ? "DM with " : channel.is_mpim ? "Group DM of " : `#${channel.name}`;
    expect(reply.slice(0, title.length)).toBe(title);
    expect(reply.includes("(private)")).toBe(/group|private/.test(name) && !channel.is_mpim);
  });

  test("the lists of conversations", async () => {
    const channels = filesIn("responses", /users_conversations/).flatMap(
      (name) => load("responses", name).channels,
    );
    answer("users.conversations", { channels });
    const reply = await (await start()).text("find", {});
    const open = channels.filter(({ is_archived }) => !is_archived);
    expect(reply).toContain(`${open.filter(({ is_im }) => is_im).length} DMs`);
    for (const { id, name, is_mpim } of open.filter(({ is_im }) => !is_im))
      expect(reply).toContain(is_mpim ? id : `#${name}`);
  });

  test.each(filesIn("responses", /users_info/))("%s", async (name) => {
    const { user } = load("responses", name);
    const { self, team } = load("responses", "slack_rtm_connect.json");
    answer("auth.test", { user_id: self.id, user: self.name, team_id: team.id, team: team.name });
    answer("users.info", { user });
    const reply = await (await start()).text("find", { query: user.id });
    expect(reply).toContain(
      `@${user.name} ${user.profile.real_name} ${user.id}${user.is_bot ? " (app)" : ""}`,
    );
    expect(reply).not.toContain("external");
  });

  test("the groups", async () => {
    slack.groups = load("responses", "slack_usergroups_list.json").usergroups;
    for (const { id } of slack.groups) slack.say(deploys, ana, `<!subteam^${id}>`);
    const reply = await (await start()).text("read", { targets: deploys.id });
    expect(quoted(reply)).toEqual(slack.groups.map(({ handle }) => `@${handle}`));
  });

  test("documents come as Markdown", async () => {
    const facts = JSON.parse(readFileSync(join(data, "documents", "facts.json"), "utf8"));
    const { pages } = await start();
    const documents = facts.filter(
      ({ file }) => /\.(?:pdf|docx|xlsx|pptx)$/.test(file) && !file.startsWith("ocr"),
    );
    expect(documents.length).toBeGreaterThan(3);
    for (const { file: name, headings = [], text: words = [], rows = [] } of documents) {
      const { id } = slack.addFile(name, readFileSync(join(data, "documents", name)), deploys, {
        mimetype: "application/octet-stream",
      });
      const text = (await pages("slack_get_file", { file: id })).map((reply) => reply.text).join("\n");
      for (const fact of [...headings, ...words, ...rows.flat()]) expect(text, name).toContain(fact);
    }
  });
});

/** Calls every tool, in the ways that lead to each request. */
async function useEverything(session, { writes }) {
  const parent = slack.say(deploys, slack.me, `Release <!subteam^S0123456789> <#${deploys.id}>`, { ago: 9 });
  slack.say(deploys, undefined, "Built", { ago: 8, parent, bot_id: "B01" });
  slack.addChannel("design", { is_ext_shared: true });
  slack.addDm(ana);
  slack.addDm(ana, slack.bot);
  const file = slack.addFile("release.txt", "notes", deploys);
  const own = slack.link(deploys, slack.say(deploys, session.author, "Mine"));
  const calls = [
    ["read", { targets: ["#eng-deploys", "@ana", own], since: "yesterday", until: "today" }],
    ["find", {}],
    ["find", { query: "des" }],
    ["find", { query: "ana@acme.example" }],
    ["get_file", { file: file.id }],
    ["get_file", { file: slack.addFile("Tasks", "", deploys, { mode: "list", items: [] }).id }],
    ["find", { query: "#eng-deploys" }],
    ["find", { query: `@${slack.addGroup("oncall", [ana, session.author]).handle}` }],
    ["read", { targets: [slack.link(deploys, parent)] }],
    ["inbox", {}],
  ];
  if (session.author === slack.me)
    calls.push(["search", { query: "release" }], ["search", { query: "release", kind: "files" }]);
  if (writes) {
    calls.push(
      ["post", { to: own, text: "Hi @ana", file: { name: "a.txt", content: "a" } }],
      ["post", { to: "@zmueller", text: "Hi" }],
      ["react", { message: own, emoji: "eyes" }],
      ["react", { message: own, emoji: "eyes", remove: true }],
      ["edit", { message: own, text: "Changed" }],
      ["delete", { message: own }],
      ["post", { to: "#eng-deploys", text: "Later", at: "2h" }],
    );
    if (session.author === slack.me) calls.push(["mark_read", { targets: ["#eng-deploys"] }]);
  }
  const replies = [];
  for (const [tool, args] of calls) replies.push(await session.call(`slack_${tool}`, args));
  for (const { id } of [...slack.scheduled])
    replies.push(await session.call("slack_delete", { message: id }));
  return replies;
}

describe("responses with every field present and blank", () => {
  const methods = filesIn("every-field", /\..*\.json$/).map((name) => name.replace(/\.json$/, ""));

  test.each(methods)("%s", async (method) => {
    answer(method, load("every-field", `${method}.json`));
    const session = await start({ approve: true, maxTokens: 100_000 });
    for (const { text } of await useEverything({ ...session, author: slack.me }, { writes: true })) {
      expect(text).not.toMatch(FAULTY);
    }
  });

  test("every kind of block and attachment", async () => {
    const [{ blocks, attachments, files }] = load("every-field", "conversations.history.json").messages;
    slack.say(deploys, ana, "", { blocks, attachments, files });
    const reply = await (await start({ maxTokens: 100_000 })).text("read", { targets: deploys.id });
    expect(reply).not.toMatch(FAULTY);
    expect(reply).toMatch(/\[button.*\[image.*\[file /s);
  });
});

describe("the reference's own examples", () => {
  const example = (method) => {
    const { example: body } = Object.values(load("methods", `${method}.json`).examples).find(
      (one) => one.example?.ok,
    );
    answer(method, body);
    return body;
  };

  test("pins, bookmarks and scheduled messages are shown", async () => {
    const [{ items }, { bookmarks }] = [example("pins.list"), example("bookmarks.list")];
    const [scheduled] = example("chat.scheduledMessages.list").scheduled_messages;
    const { text } = await start();
    const reply = (await text("find", { query: deploys.id })) + (await text("inbox", {}));
    for (const fact of [
      ...items.map(({ message }) => message.text),
      bookmarks[0].link,
      scheduled.id,
      scheduled.text,
    ])
      expect(reply).toContain(String(fact));
  });

  test("every cell of a list is shown", async () => {
    const { items } = example("slackLists.items.list");
    const { id } = slack.addFile("Tasks", "", deploys, { mode: "list" });
    const reply = await (await start()).text("get_file", { file: id });
    expect(reply).not.toMatch(FAULTY);
    expect(reply.match(/^\d+\t\|/gm)).toHaveLength(items.length + 2);
    for (const { text, date, user, select, number } of items.flatMap(({ fields }) => fields))
      for (const value of [text?.split("*")[0], date, user, select, number].flat())
        expect(reply).toContain(String(value ?? ""));
  });
});

describe("our requests", () => {
  // The reference lacks search.files, which takes the same arguments and scope as search.messages.
  const reference = (method) => load("methods", `${method.replace("search.files", "search.messages")}.json`);

  function checkArguments({ method, args }) {
    const { args: documented } = reference(method);
    const names = Object.keys(args);
    expect(Object.keys(documented.properties), method).toEqual(expect.arrayContaining(names));
    expect(["token", ...names], method).toEqual(expect.arrayContaining(documented.required));
    if (/required if org token/i.test(documented.properties.team_id?.desc))
      expect(args.team_id, method).toBe(TEAM);
  }

  test("a search with granular scopes sends documented arguments", async () => {
    slack.scopes.user = reference("assistant.search.context").scope.user;
    await (await start()).text("search", { query: "release", sort: "time" });
    expect(slack.calls("assistant.search.context")).toHaveLength(1);
    slack.calls("assistant.search.context").forEach(checkArguments);
  });

  describe.each(["read-only", "read-write"])("with the %s manifest", (manifest) => {
    test.each(["user", "bot"])(
      "a %s token sends documented arguments, and needs each of its scopes and no other",
      async (role) => {
        slack.scopes = manifestScopes(manifest);
        const session = await start({ roles: [role], approve: true, env: { SLACK_TEAM_ID: TEAM } });
        const author = role === "user" ? slack.me : slack.bot;
        const replies = await useEverything({ ...session, author }, { writes: manifest === "read-write" });
        expect(replies.filter(({ isError }) => isError)).toEqual([]);

        const used = new Set();
        for (const { method, args } of slack.requests.filter((request) => request.method.includes("."))) {
          checkArguments({ method, args });
          const { scope } = reference(method);
          if (Object.keys(scope).length === 0) continue;
          const granted = scope[role].filter((name) => slack.scopes[role].includes(name));
          expect(granted, method).not.toEqual([]);
          for (const name of granted) used.add(name);
        }
        if (manifest === "read-write" && role === "user")
          expect(slack.requests.map(({ method }) => method)).toEqual(
            expect.arrayContaining(METHODS_OF_ONE_JOB),
          );
        expect([...used].sort()).toEqual(slack.scopes[role]);
      },
    );
  });
});
