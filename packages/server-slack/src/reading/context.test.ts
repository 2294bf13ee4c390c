import { expect, test } from "vitest";
import { refused } from "../../test/fake.js";
import { ana, deploys, quoted, slack, start, zoe } from "../../test/setup.js";

const read = async (args, options) => (await start(options)).text("read", args);

test("a message in no thread comes with its neighbours, and is marked", async () => {
  const all = Array.from({ length: 12 }, (_, n) => slack.say(deploys, ana, `m${n}`, { ago: 30 - n }));
  const reply = await read({ targets: slack.link(deploys, all[5]) });
  expect(quoted(reply)).toEqual(["m2", "m3", "m4", "m5", "m6", "m7", "m8"]);
  expect(reply).toContain("(the one asked for)\n> m5");
});

test("when threads are refused, the parents come with their reply counts", async () => {
  const parents = [9000, 9].map((ago) => slack.say(deploys, ana, `Asked ${ago}`, { ago }));
  for (const parent of parents) slack.say(deploys, zoe, "Answer", { ago: 5, parent });
  slack.faults["conversations.replies"] = () => refused("not_allowed_token_type");
  const omission = /0 of 1 replies shown.*Left out: the replies in #eng-deploys.*SLACK_USER_TOKEN/s;
  const channel = await read({ targets: "#eng-deploys", since: "1h" }, { roles: ["bot"] });
  expect(quoted(channel)).toEqual(["Asked 9000", "Asked 9"]);
  expect(channel).toMatch(omission);
  expect(await read({ targets: slack.link(deploys, parents[1]) }, { roles: ["bot"] })).toMatch(omission);
});

test.each([undefined, "365d"])(
  "a broadcast whose parent the plan hides is shown (since %s)",
  async (since) => {
    const parent = { ts: `${Math.floor(Date.now() / 1000) - 200 * 86_400}.000100` };
    slack.say(deploys, ana, "Decided", { ago: 5, parent, subtype: "thread_broadcast" });
    expect(quoted(await read({ targets: "#eng-deploys", since }))).toEqual(["Decided"]);
  },
);

test("quiet channels fold into one line, also across pages", async () => {
  for (const name of ["a", "b", "c"]) slack.addChannel(name);
  for (let n = 0; n < 60; n++) slack.say(deploys, ana, `m${n}`, { ago: 90 - n });
  const args = { targets: ["#a", "#eng-deploys", "#b", "#c"], since: "24h" };
  const replies = await (await start({ maxTokens: 600 })).pages("slack_read", args);
  expect(replies.length).toBeGreaterThan(1);
  expect(replies.flatMap(({ text }) => text.match(/^No messages.*/gm) ?? [])).toEqual([
    "No messages: #a, #b, #c",
  ]);
  expect(replies.flatMap(({ text }) => quoted(text))).toHaveLength(60);
});

test("what a person sees beside the words is shown", async () => {
  const say = (extra) => slack.say(deploys, ana, "", extra);
  const url = "https://example.com/?a=1&amp;b=2";
  say({ attachments: [{ color: "danger", title: "CPU", title_link: url, image_url: url }] });
  say({
    blocks: [
      { type: "image", alt_text: "chart", image_url: url },
      { type: "image", alt_text: "map", slack_file: { id: "F0123456789" } },
    ],
  });
  say({
    files: [
      {
        id: "F1",
        name: "Invoice",
        mode: "email",
        from: [{ name: "Bo", address: "bo@example.com" }],
        preview_plain_text: "Due Friday",
      },
    ],
  });
  say({ files: [{ id: "F2", name: "a.sql", mode: "snippet", preview: "select 1" }] });
  say({
    room: { participant_history: [ana.id, zoe.id], date_start: 100, date_end: 1900 },
    reactions: [{ name: "eyes", count: 1, users: [zoe.id] }],
  });
  const reply = await read({ targets: "#eng-deploys" });
  expect(quoted(reply)).toEqual([
    "| [CPU](https://example.com/?a=1&b=2)",
    "| [color: danger]",
    "| [image: https://example.com/?a=1&b=2]",
    "[image: chart https://example.com/?a=1&b=2]",
    "[image: map F0123456789]",
    "[file F1 Invoice] From Bo bo@example.com",
    "| Starts: Due Friday",
    "[file F2 a.sql]",
    "| Starts: select 1",
    "[huddle, 30 min: Ana Silva, Zoë Müller]",
  ]);
  expect(reply).toContain(":eyes:1 by Zoë Müller");
});
