import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { throttled } from "../../test/fake.js";
import { ana, deploys, quoted, refAbove, slack, start, zoe } from "../../test/setup.js";

const DAY = 24 * 60;
const me = () => `<@${slack.me.id}>`;
const inbox = async (options, args = {}) => (await start(options)).text("inbox", args);
beforeEach(() => vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-01-15T12:00:00Z") }));
afterEach(() => vi.useRealTimers());

test("one call gives what waits, then counts, then what is scheduled, then what is answered", async () => {
  const [withAna, withZoe, general, quiet] = [
    slack.addDm(ana),
    slack.addDm(zoe),
    slack.addChannel("general"),
    slack.addChannel("quiet"),
  ];
  const oncall = slack.addGroup("oncall", [slack.me]);
  const design = slack.addGroup("design", [zoe]);
  slack.say(quiet, ana, "Old news", { ago: 9 * DAY });
  slack.say(withZoe, zoe, "Lunch?", { ago: 90 });
  slack.say(withZoe, slack.me, "Yes", { ago: 80 });
  slack.say(withAna, slack.me, "Here is the draft", { ago: 5 * DAY });
  const mine = slack.say(general, slack.me, "Who owns billing?", { ago: 10 * DAY });
  slack.markRead(withZoe, withAna, general, quiet);
  slack.say(withAna, ana, "Can I send it?", { ago: 30 });
  slack.say(general, zoe, "I do", { ago: 20, parent: mine });
  slack.say(general, zoe, `<!subteam^${design.id}> review`, { ago: 19 });
  slack.say(deploys, zoe, "db-3 is full", { ago: 61 });
  slack.say(deploys, ana, `<!subteam^${oncall.id}> please look`, { ago: 60 });
  const { text } = await start({ settings: { write: ["*"] } });
  await text("post", { to: "#general", text: "Standup", at: "monday 9:00" });
  const reply = await text("inbox", {});
  expect(reply.replace(/[a-z]{3}\d{16}|Q0\w+/g, "REF")).toMatchInlineSnapshot(`
    "Inbox since 2027-01-12 13:00 (Europe/Berlin)
    DMs:
    DM with Ana Silva
    2027-01-10 13:00 Sam Okafor
    > Here is the draft
    12:30 Ana Silva REF
    > Can I send it?
    Mentions:
    #eng-deploys
    11:59 Zoë Müller
    > db-3 is full
    12:00 Ana Silva REF
    > @oncall please look
    Your threads:
    #general
    2027-01-05 13:00 Sam Okafor
    > Who owns billing?
    + 12:40 Zoë Müller REF
    > I do
    Unread in channels:
    #general 1, #eng-deploys 2
    Scheduled through this app:
    2027-01-18 09:00 #general REF
    > Standup
    Already answered:
    DM with Zoë Müller
    11:30 Zoë Müller REF
    > Lunch?
    11:40 Sam Okafor
    > Yes
    Left out: 1 conversation, where search found no news. slack_read checks one.
    Left out: anything earlier, read or not. Widen since."
  `);
  expect(slack.calls("conversations.mark")).toEqual([]);
  await text("post", { to: refAbove(reply, "@oncall"), text: "On it" });
  expect(await text("inbox", {})).toMatch(/Already answered:.*please look.*On it/s);
});

test("messages that search merges, and a mention in a channel that I have not joined, are all there", async () => {
  slack.mergesMatches = true;
  const dm = slack.addDm(ana);
  const group = slack.addChannel("mpdm-sam--ana--zmueller-1", { is_mpim: true });
  for (const n of [1, 2, 3]) {
    slack.say(dm, ana, `dm ${n}`, { ago: 9 - n / 10 });
    slack.say(deploys, ana, `${me()} mention ${n}`, { ago: 9 - n / 10 });
  }
  slack.say(group, zoe, "in the group", { ago: 5 });
  const other = slack.addChannel("design", { members: [] });
  slack.say(other, zoe, `${me()} elsewhere`, {
    ago: 4,
    parent: slack.say(other, ana, "Their topic", { ago: 50 * DAY }),
  });
  expect(
    quoted(await inbox())
      .map((line) => line.replace("@Sam Okafor ", ""))
      .sort(),
  ).toEqual([
    "Their topic",
    "dm 1",
    "dm 2",
    "dm 3",
    "elsewhere",
    "in the group",
    "mention 1",
    "mention 2",
    "mention 3",
  ]);
});

test("a later message of mine about something else does not answer a mention", async () => {
  slack.say(deploys, ana, `${me()} sign off?`, { ago: 600 });
  slack.say(deploys, slack.me, "Good night", { ago: 5 });
  expect(await inbox()).not.toContain("Already answered");
});

test("a new reply to my post is found when the post is older than the history that is read", async () => {
  const parent = slack.say(deploys, slack.me, "Long ago", { ago: 90 * DAY });
  for (let n = 0; n < 250; n++) slack.say(deploys, ana, "chatter", { ago: 10 * DAY - n });
  slack.say(deploys, zoe, "Still true?", { ago: 5, parent });
  expect(quoted(await inbox())).toEqual(["Long ago", "Still true?"]);
});

test("a reply that search merged with my own message is counted", async () => {
  slack.mergesMatches = true;
  slack.say(deploys, slack.me, "Deploying", { ago: 5 });
  slack.markRead(deploys);
  slack.say(deploys, ana, "Stop", { ago: 4.5 });
  expect(await inbox()).toContain("#eng-deploys 1\n");
});

function busyWorkspace() {
  const channels = Array.from({ length: 100 }, (_, n) => slack.addChannel(`team-${n}`));
  for (const channel of channels) for (const ago of [3, 2, 1]) slack.say(channel, zoe, "chatter", { ago });
  const people = Array.from({ length: 40 }, (_, n) => slack.addUser(`p${n}`, `Person ${n}`));
  for (const [n, person] of people.entries())
    slack.say(slack.addDm(person), person, `dm ${n}`, { ago: 500 + n });
  slack.say(channels[99], ana, `${me()} urgent`, { ago: 900 });
}

test("past the rate tiers, every DM and mention still comes, and the unchecked channels are named", async () => {
  busyWorkspace();
  slack.enforcesTiers = true;
  const reply = await inbox();
  expect(quoted(reply).filter((line) => /^dm|urgent/.test(line))).toHaveLength(41);
  expect(reply).toMatch(/^Left out: #team-\d+, .* and \d+ more, not checked, to stay within/m);
  expect(reply).toMatch(/^Left out: \d+ DMs, not checked beyond their search hits/m);
  expect(reply).toMatch(/^Left out: whether you have read/m);
  expect(slack.throttledCount).toBe(0);
});

test("pages give each item once", async () => {
  busyWorkspace();
  const replies = await (await start({ maxTokens: 1000 })).pages("slack_inbox", {});
  expect(replies.length).toBeGreaterThan(1);
  expect(replies.flatMap(({ text }) => quoted(text)).filter((line) => line.startsWith("dm"))).toEqual(
    Array.from({ length: 40 }, (_, n) => `dm ${n}`),
  );
});

test.each([
  ["search.messages", "the search for DMs"],
  ["conversations.history", "some conversations"],
  ["conversations.info", "some read positions"],
  ["chat.scheduledMessages.list", "scheduled messages"],
  ["usergroups.list", "mentions of your groups"],
])("when %s is throttled, the DM comes and the reply says what it lacks", async (method, what) => {
  slack.say(slack.addDm(ana), ana, "Hello", { ago: 5 });
  slack.faults[method] = () => throttled(30);
  const reply = await inbox();
  expect(quoted(reply)).toEqual(["Hello"]);
  expect(reply).toMatch(new RegExp(`^Left out: .*${what}.*limiting`, "m"));
});

test("since widens the period, and a long DM says what it drops", async () => {
  const dm = slack.addDm(ana);
  for (let n = 0; n < 40; n++) slack.say(dm, ana, `m${n}`, { ago: 6 * DAY - n });
  expect(await inbox()).toMatch(/Nothing found.*Left out: anything earlier/s);
  expect(await inbox({}, { since: "7d" })).toMatch(
    /> m39\n.*Left out: earlier messages in DM with Ana Silva/s,
  );
});

test("a bot gives what it can know, and says so", async () => {
  slack.say(slack.addDm(ana, slack.bot), ana, "Hello bot", { ago: 5 });
  slack.say(slack.addDm(ana), ana, "private", { ago: 5 });
  slack.say(deploys, zoe, `<@${slack.bot.id}> deploy`, { ago: 4 });
  const reply = await inbox({ roles: ["bot"] });
  expect(quoted(reply)).toEqual(["Hello bot", "@Ferrule deploy"]);
  expect(reply).toMatch(/^The bot's inbox.*#eng-deploys 1\n.*a bot token cannot know/s);
});

test("--channel confines it, and nothing tells what lies outside", async () => {
  slack.say(deploys, ana, `${me()} open`, { ago: 5 });
  const confined = { settings: { channel: ["eng-*"] } };
  const before = await inbox(confined);
  slack.say(slack.addChannel("payroll"), ana, `${me()} classified`, { ago: 4 });
  slack.say(slack.addDm(ana), ana, "classified", { ago: 4 });
  await (await start({ approve: true })).text("post", { to: "#payroll", text: "classified", at: "2h" });
  expect(slack.scheduled).toHaveLength(1);
  expect(await inbox(confined)).toBe(before);
  expect(before).toMatch(/open.*Left out: any other conversation/s);
});

test.each([
  ["every query", /./],
  ["after: alone", /^after:/],
  ["after: alone, is:dm and groups", /^(?:after:|is:dm|<!subteam)/],
  ["after: alone and to:", /^(?:after:|to:)/],
])("when search finds nothing for %s, the conversations are read instead", async (_, queries) => {
  slack.emptySearches = queries;
  const oncall = slack.addGroup("oncall", [slack.me]);
  slack.say(slack.addDm(ana), ana, "direct", { ago: 7 });
  slack.say(slack.addChannel("mpdm-sam--ana--zmueller-1", { is_mpim: true }), zoe, "group", { ago: 6 });
  slack.say(deploys, ana, `<!subteam^${oncall.id}> look`, { ago: 5 });
  const reply = await inbox();
  expect(quoted(reply).sort()).toEqual(["@oncall look", "direct", "group"]);
  expect(reply).toMatch(/^Left out: .*other people's threads.*search did not give every new message/m);
});

test("a search for everything that lacks what another search found is not trusted", async () => {
  slack.say(deploys, ana, "chatter", { ago: 9 });
  slack.faults["search.messages"] = (_, carryOut) => {
    const isForAll = slack.requests.at(-1).args.query.startsWith("after:");
    const all = slack.channels;
    slack.channels = isForAll ? [deploys] : all;
    const answer = carryOut();
    slack.channels = all;
    return answer;
  };
  slack.say(slack.addDm(ana), ana, "direct", { ago: 7 });
  slack.say(slack.addChannel("general"), zoe, "news", { ago: 6 });
  expect(await inbox()).toContain("#general 1");
});

test("a channel that only the bot is in has no unread count", async () => {
  slack.say(slack.addChannel("alerts", { members: [slack.bot.id] }), ana, "noise", { ago: 5 });
  expect(await inbox({ roles: ["user", "bot"] })).not.toContain("#alerts");
});

test("a conversation that could not be read is not blamed on rate limits", async () => {
  slack.say(deploys, ana, "x", { ago: 5 });
  slack.scopes.user = slack.scopes.user.filter((scope) => scope !== "channels:history");
  const reply = await inbox();
  expect(reply).toMatch(/channels:history.*#eng-deploys, not checked/s);
  expect(reply).not.toContain("rate limits");
});

test("a long scheduled post is not shown as if it were whole", async () => {
  const { text } = await start({ approve: true });
  await text("post", { to: "#eng-deploys", text: `${"A line.\n\n".repeat(80)}The end`, at: "2h" });
  expect(await text("inbox", {})).toMatch(/^Left out: the full text of scheduled messages/m);
});

test("later pages ask Slack for no conversation again, so throttling cannot reorder and skip items", async () => {
  for (let n = 0; n < 12; n++) {
    const person = slack.addUser(`p${n}`, `Person ${n}`);
    const dm = slack.addDm(person);
    slack.say(dm, person, `dm ${n}\n${"word ".repeat(150)}`, { ago: 9 + n });
    if (n % 2 === 0) slack.markRead(dm);
  }
  slack.faults["conversations.info"] = (nth) => (nth > 12 ? throttled(30) : undefined);
  const replies = await (await start({ maxTokens: 1000 })).pages("slack_inbox", {});
  const shown = replies.flatMap(({ text }) => quoted(text)).filter((line) => line.startsWith("dm"));
  expect(shown).toEqual([1, 3, 5, 7, 9, 11, 0, 2, 4, 6, 8, 10].map((n) => `dm ${n}`));
  expect(slack.calls("conversations.history")).toHaveLength(12);
  for (const { text } of replies) expect(text).toContain("Left out: 1 conversation, where search");
});

test("a channel that is skipped because its hits are read is counted as not checked", async () => {
  for (let n = 0; n < 25; n++) {
    const channel = slack.addChannel(`team-${n}`);
    slack.say(channel, zoe, "chatter", { ago: 60 });
    slack.markRead(channel);
  }
  const reply = await inbox();
  const unchecked = 26 - slack.calls("conversations.history").length;
  expect(reply).toContain(`Left out: ${unchecked} conversations, where search found no news`);
});
