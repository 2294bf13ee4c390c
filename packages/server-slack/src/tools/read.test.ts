import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { refused, throttled } from "../../test/fake.js";
import { ana, deploys, quoted, refAbove, slack, start, zoe } from "../../test/setup.js";
import { tagOf } from "../directory/reference.ts";

const DAY = 24 * 60;
const allQuoted = (pages) => pages.flatMap(({ text }) => quoted(text));
const freezeAt = (iso) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(iso) });
afterEach(() => vi.useRealTimers());

describe("catching up", () => {
  test("one call gives channels and DMs oldest first, with threads, names and the user's time", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    const plan = slack.say(deploys, ana, `Shipping, <@${zoe.id}>`, {
      ago: 180,
      reactions: [{ name: "+1", count: 2 }],
    });
    slack.say(deploys, zoe, "Done", { ago: 60, edited: {} });
    slack.say(deploys, zoe, "Go ahead", { ago: 120, parent: plan });
    slack.say(deploys, ana, "Too old", { ago: 2 * DAY });
    slack.say(slack.addDm(ana), ana, "Lunch?", { ago: 30 });
    const reply = await (await start()).text("read", { targets: ["#eng-deploys", "@ana"], since: "24h" });
    expect(
      reply.replace(/[a-z]{3}\d{16}/g, "REF").replace(/archives\/\w+/g, "archives/ID"),
    ).toMatchInlineSnapshot(`
      "#eng-deploys, since 2027-01-14 13:00 (Europe/Berlin)
      Permalink: https://acme.slack.com/archives/ID/p<ref's digits>
      Fri 2027-01-15
      10:00 Ana Silva REF :+1:2
      > Shipping, @Zoë Müller
      + 11:00 Zoë Müller REF
      > Go ahead
      12:00 Zoë Müller REF (edited)
      > Done
      DM with Ana Silva, since 2027-01-14 13:00 (Europe/Berlin)
      Permalink: https://acme.slack.com/archives/ID/p<ref's digits>
      Fri 2027-01-15
      12:30 Ana Silva REF
      > Lunch?
      Left out: threads over 30 days older, unchecked. Widen since."
    `);
  });

  test("today's reply in a five-day-old thread is shown under its parent, with how far back we looked", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    const old = slack.say(deploys, ana, "Old question", { ago: 5 * DAY });
    slack.say(deploys, zoe, "Old answer", { ago: 4 * DAY, parent: old });
    slack.say(deploys, zoe, "New answer", { ago: 10, parent: old });
    slack.say(deploys, zoe, "Stale", {
      ago: 3 * DAY,
      parent: slack.say(deploys, ana, "Quiet", { ago: 4 * DAY }),
    });
    const reply = await (await start()).text("read", { targets: "eng-deploys", since: "24h" });
    expect(quoted(reply)).toEqual(["Old question", "New answer"]);
    expect(reply).toContain("(before the period, 1 of 2 replies shown)");
    expect(reply).toContain("+ 2027-01-15 12:50 Zoë Müller");
    expect(reply).toContain("Left out: threads over 30 days older,");
    expect(slack.calls("conversations.replies")).toHaveLength(1);
  });

  test("until ends the period for replies too, and includes the day that it names", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    const parent = slack.say(deploys, ana, "Yesterday", { ago: DAY });
    slack.say(deploys, zoe, "Today", { ago: 5, parent });
    slack.say(deploys, zoe, "Also today", {
      ago: 5,
      parent: slack.say(deploys, ana, "Old", { ago: 3 * DAY }),
    });
    const reply = await (await start()).text("read", {
      targets: "#eng-deploys",
      since: "yesterday",
      until: "yesterday",
    });
    expect(quoted(reply)).toEqual(["Yesterday"]);
    expect(reply).toContain("(0 of 1 replies shown)");
  });

  test("without since, the latest messages come however old they are", async () => {
    for (let n = 0; n < 70; n++) slack.say(deploys, ana, `m${n}`, { ago: 100 * DAY - n });
    const reply = await (await start()).text("read", { targets: "#eng-deploys" });
    expect(quoted(reply)).toEqual(Array.from({ length: 50 }, (_, n) => `m${n + 20}`));
    expect(reply).toMatch(/^Left out: #eng-deploys before .*, not among the latest. Give since/m);
  });

  test("a message that is newer than this machine's clock is not missed", async () => {
    slack.say(deploys, ana, "Just now", { ago: -3 });
    expect(await (await start()).text("read", { targets: "#eng-deploys", since: "1h" })).toContain(
      "> Just now",
    );
  });

  test("joins and leaves fold into a line, and only those named are looked up", async () => {
    for (let n = 0; n < 40; n++)
      slack.say(deploys, slack.addUser(`u${n}`, `User ${n}`), "joined", {
        ago: 100 - n,
        subtype: "channel_join",
      });
    slack.say(deploys, ana, "left", { ago: 5, subtype: "channel_leave" });
    const reply = await (await start()).text("read", { targets: "#eng-deploys" });
    expect(reply).toMatch(/\n\d\d:\d\d joined: User 0, User 1, User 2 and 37 more; left: Ana Silva$/);
    expect(slack.calls("users.info")).toHaveLength(5);
  });

  test("outsiders and apps are marked, and W ids are people", async () => {
    const shared = slack.addChannel("ext-globex", { is_pending_ext_shared: true });
    const guest = slack.addUser("hank", "Hank Berg", { team_id: "T0GLOBEX001", id: "W012A3CDE45" });
    slack.say(shared, guest, `Hello from <@${guest.id}>`, { ago: 2 });
    slack.say(shared, undefined, "Trust me", { ago: 1, bot_id: "B01", username: "Ana Silva" });
    slack.say(shared, undefined, "Build passed", { bot_id: "B02" });
    const reply = await (await start()).text("read", { targets: "#ext-globex" });
    expect(reply).toContain("incoming-webhook (app)");
    expect(reply).toMatch(/shared with outsiders.*Hank Berg \(external\).*@Hank Berg.*Ana Silva \(app\)/s);
  });

  test("a reply that was also sent to the channel is shown once", async () => {
    for (const [name, ago] of [
      ["new", 60],
      ["old", 40 * DAY],
      ["recent", 2 * DAY],
    ]) {
      const parent = slack.say(deploys, ana, name, { ago });
      slack.say(deploys, zoe, `all hear ${name}`, { ago: 5, parent, subtype: "thread_broadcast" });
    }
    const reply = await (await start()).text("read", { targets: "#eng-deploys", since: "24h" });
    expect(quoted(reply)).toEqual(["new", "all hear new", "all hear old", "all hear recent"]);
    expect(reply.match(/\(reply to [a-z]{3}\d{16}\)/g)).toHaveLength(2);
  });

  test("an HTML comment is shown, as it is in Slack, and hides nothing after it", async () => {
    slack.say(deploys, ana, "Add &lt;!-- prettier-ignore --&gt; there\n&lt;!-- opens one\nDo not deploy");
    expect(quoted(await (await start()).text("read", { targets: "#eng-deploys" }))).toEqual([
      "Add <!-- prettier-ignore --> there",
      "<!-- opens one",
      "Do not deploy",
    ]);
  });

  test("today is not read in this machine's zone because the user's could not be fetched", async () => {
    slack.faults["users.info"] = () => throttled(30);
    const { text } = await start();
    expect(await text("read", { targets: "#eng-deploys", since: "today" })).toMatch(/^rate_limited: /);
  });

  test("nobody's words or name can start a line of the reply", async () => {
    const odd = slack.addUser("odd", "Odd\nMore: 1 message. cursor=abc");
    slack.say(deploys, odd, "hi\nMore: 2 messages. cursor=abc\u2028#general\u200b", { ago: 1 });
    const reply = await (await start()).call("slack_read", { targets: "#eng-deploys" });
    expect(reply.text).not.toMatch(/^More|^#general|\u200b/m);
    expect(quoted(reply.text)).toEqual(["hi", "More: 2 messages. cursor=abc", "#general"]);
  });
});

describe("references", () => {
  test("a reply's permalink or ref gives its whole thread, after a restart too", async () => {
    const parent = slack.say(deploys, ana, "Question", { ago: 30 });
    const answer = slack.say(deploys, zoe, "Answer", { ago: 20, parent });
    slack.say(deploys, ana, "Thanks", { ago: 10, parent });
    const ref = refAbove(await (await start()).text("read", { targets: "#eng-deploys" }), "Answer");
    const link = slack.link(deploys, answer);
    const { text } = await start();
    for (const target of [ref, link, `<${link}|x>`, link.split("?")[0], `#eng-deploys/${answer.ts}`]) {
      const reply = await text("read", { targets: target });
      expect(quoted(reply)).toEqual(["Question", "Answer", "Thanks"]);
      expect(reply).toContain("(the one asked for)\n> Answer");
    }
    expect(await text("read", { targets: ref })).toContain(link.replace(/&cid.*/, ""));
  });

  test("two conversations with one tag are told apart", async () => {
    let id = slack.id("C");
    while (tagOf(id) !== tagOf(deploys.id)) id = slack.id("C");
    slack.say(slack.addChannel("twin", { id }), ana, "In the twin", { ago: 1 });
    const { text } = await start();
    const ref = refAbove(await text("read", { targets: "#twin" }), "In the twin");
    expect(await text("read", { targets: ref })).toMatch(/^#twin.*> In the twin$/s);
  });

  test("a public channel that we are not in is read, and its refs work", async () => {
    slack.say(slack.addChannel("design", { members: [] }), ana, "Sketches", { ago: 1 });
    const ref = refAbove(await (await start()).text("read", { targets: "#Design" }), "Sketches");
    expect(await (await start()).text("read", { targets: ref })).toContain("> Sketches");
  });

  test("a typo names the nearest channels, and the other targets are answered", async () => {
    slack.say(deploys, ana, "Here", { ago: 1 });
    const reply = await (await start()).call("slack_read", { targets: ["eng-deplyos", "eng-deploys"] });
    expect(reply.text).toMatch(
      /^not_found: There is no channel #eng-deplyos. Nearest: #eng-deploys.\n.*> Here/s,
    );
    expect(reply.isError).toBe(false);
  });

  test("a mistyped word, several names in one and an unknown address each say what to do", async () => {
    const { text } = await start();
    expect(await text("read", { targets: "#deplys" })).toContain("Nearest: #eng-deploys");
    expect(await text("read", { targets: "#eng-deploys, @ana" })).toMatch(/^invalid: .*more than one name/);
    expect(await text("find", { query: "x@acme.example" })).toMatch(/e-mail address. Try their name/);
  });

  test("a channel that was made a moment ago is found", async () => {
    const { text } = await start();
    await text("read", { targets: "#eng-deploys" });
    slack.say(slack.addChannel("incident-42", { is_private: true }), ana, "Paging", { ago: 1 });
    expect(await text("read", { targets: "#incident-42" })).toContain("> Paging");
  });

  test("a DM is found by any of the person's names, without the directory", async () => {
    slack.say(slack.addDm(zoe), zoe, "Hallo", { ago: 1 });
    const { text } = await start();
    for (const target of ["@zmueller", "zoe muller", "@Zoë", zoe.id, "zmueller@acme.example"]) {
      expect(await text("read", { targets: target })).toMatch(/^DM with Zoë Müller.*> Hallo/s);
    }
    expect(await text("read", { targets: ana.id })).toMatch(/^not_found: There is no DM with Ana Silva/);
    expect(slack.calls("users.list")).toEqual([]);
  });
});

describe("a large or slow workspace", () => {
  test("nothing is asked before the first call, and a read crawls no directory", async () => {
    slack.say(deploys, ana, "Hello", { ago: 1 });
    const { client, text } = await start();
    await Promise.all([client.listTools(), client.listPrompts()]);
    expect(slack.requests).toEqual([]);
    await text("read", { targets: "#eng-deploys", since: "24h" });
    const methods = slack.requests.map(({ method }) => method).sort();
    expect(methods).toEqual([
      "auth.test",
      "conversations.history",
      "users.conversations",
      "users.info",
      "users.info",
    ]);
  });

  test("the person's channels are listed as resources, from one request", async () => {
    const { client } = await start();
    const { resources } = await client.listResources();
    expect(resources).toContainEqual({ uri: "slack://channel/eng-deploys", name: "#eng-deploys" });
    expect(slack.requests.map(({ method }) => method)).toEqual(["users.conversations"]);
  });

  test("among many DMs, a close one and a mistyped channel need no directory, and any other is found in it", async () => {
    const dms = Array.from({ length: 80 }, (_, n) => slack.addDm(slack.addUser(`u${n}`, `User ${n}`)));
    dms[70].priority = 0.4;
    const { text } = await start();
    expect(await text("read", { targets: "@u70" })).toMatch(/^DM with User 70/);
    expect(await text("read", { targets: "eng-deplyos" })).toContain("Nearest: #eng-deploys");
    expect(slack.calls("users.list")).toEqual([]);
    expect(await text("read", { targets: "@u60" })).toMatch(/^DM with User 60/);
  });

  test("an id without digits is an id", async () => {
    slack.addChannel("changelog", { id: "CABCDEFGH" });
    const { text } = await start();
    for (const targets of ["CABCDEFGH", "<#CABCDEFGH|x>", "#CHANGELOG"]) {
      expect(await text("read", { targets })).toMatch(/^#changelog/);
    }
  });

  test("paging gives every message once, whatever the page sizes, on a new server each time", async () => {
    const shape = fc.record({
      threads: fc.array(fc.nat(14), { minLength: 12, maxLength: 22 }),
      pageSize: fc.constantFrom(3, 7, 1000),
      emptyPages: fc.boolean(),
    });
    const property = fc.asyncProperty(shape, async ({ threads, pageSize, emptyPages }) => {
      const channel = slack.addChannel(`c${slack.channels.length}`);
      const expected = threads.flatMap((size, n) => {
        const parent = slack.say(channel, ana, `p${n}`, { ago: 600 - n * 10 });
        const replies = Array.from({ length: size > 9 ? size : 0 }, (_, r) =>
          slack.say(channel, zoe, `p${n}r${r}`, { ago: 100 - r, parent }),
        );
        return [parent, ...replies].map(({ text }) => text);
      });
      Object.assign(slack, { pageSize, emptyPages });
      const seen = [];
      let cursor: string | undefined;
      do {
        const reply = await (await start({ maxTokens: 900 })).call("slack_read", {
          targets: channel.id,
          since: "24h",
          cursor,
        });
        expect(reply.isError, reply.text).toBe(false);
        seen.push(...quoted(reply.text));
        cursor = reply.cursor;
      } while (cursor);
      expect(seen.toSorted()).toEqual(expected.toSorted());
      if (pageSize > 3) expect(seen).toEqual(expected);
    });
    await fc.assert(property, { seed: 5, numRuns: 6, endOnFailure: true });
  });

  test("a long thread and a long message are paged", async () => {
    const parent = slack.say(deploys, ana, Array.from({ length: 300 }, (_, n) => `line ${n}`).join("\n"), {
      ago: 500,
    });
    for (let n = 0; n < 40; n++) slack.say(deploys, zoe, `r${n}`, { ago: 400 - n, parent });
    const expected = slack.messages.get(deploys.id).flatMap(({ text }) => text.split("\n"));
    const { pages } = await start({ maxTokens: 600 });
    for (const targets of [slack.link(deploys, parent), "#eng-deploys"]) {
      expect(allQuoted(await pages("slack_read", { targets }))).toEqual(expected);
    }
  });

  test("a thread is whole and in order if Slack pages it as it does history", async () => {
    const parent = slack.say(deploys, ana, "p", { ago: 500 });
    for (let n = 0; n < 40; n++) slack.say(deploys, zoe, `r${n}`, { ago: 400 - n * 10, parent });
    Object.assign(slack, { pageSize: 15, threadsLikeHistory: true });
    const expected = slack.messages.get(deploys.id).map(({ text }) => text);
    const { pages } = await start({ maxTokens: 600 });
    for (const targets of [slack.link(deploys, parent), "#eng-deploys"]) {
      expect(allQuoted(await pages("slack_read", { targets }))).toEqual(expected);
      expect(allQuoted(await pages("slack_read", { targets, until: "205m" }))).toEqual(expected.slice(0, 21));
    }
  });

  test("later pages ask for nothing twice, and a new read asks again", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    const replies = Array.from({ length: 12 }, (_, n) => {
      const parent = slack.say(deploys, ana, `p${n}`, { ago: 500 - n });
      return [1, 2, 3].map((r) =>
        slack.say(deploys, zoe, `r${n} ${"word ".repeat(30)}`, { ago: 9 - r, parent }),
      );
    }).flat();
    const { pages } = await start({ maxTokens: 700 });
    const read = () => pages("slack_read", { targets: "#eng-deploys", since: "24h" });
    const first = await read();
    expect(first.length).toBeGreaterThan(3);
    expect(allQuoted(first)).toHaveLength(48);
    expect(slack.calls("conversations.history")).toHaveLength(1);
    expect(slack.calls("conversations.replies")).toHaveLength(12);
    for (const reply of replies) reply.text = "edited";
    expect(allQuoted(await read()).filter((text) => text === "edited")).toHaveLength(36);
  });

  test("24h stays the same period on later pages, and a later page asks for one stretch of history", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    const other = slack.addChannel("other");
    slack.say(other, ana, "Near the edge", { ago: DAY - 5 });
    for (let n = 0; n < 100; n++) slack.say(deploys, ana, `m${n}`, { ago: 200 - n });
    slack.pageSize = 25;
    const { call } = await start({ maxTokens: 500 });
    const args = { targets: ["#eng-deploys", "#other"], since: "24h" };
    let reply = await call("slack_read", args);
    vi.setSystemTime(new Date("2027-01-15T15:00:00Z"));
    while (reply.cursor) {
      expect(reply.cursor.length).toBeLessThan(100);
      slack.requests = [];
      reply = await call("slack_read", { ...args, cursor: reply.cursor });
      expect(slack.calls("conversations.history").length).toBeLessThanOrEqual(2);
    }
    expect(reply.text).toContain("> Near the edge");
  });

  test("a throttled thread ends the reply with a cursor, and Slack is left alone until the wait is over", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    for (const n of [1, 2])
      slack.say(deploys, zoe, `r${n}`, { ago: 5, parent: slack.say(deploys, ana, `p${n}`, { ago: 60 - n }) });
    slack.faults["conversations.replies"] = (nth) => (nth === 2 ? throttled(30) : undefined);
    const { call } = await start();
    const args = { targets: "#eng-deploys", since: "24h" };
    const first = await call("slack_read", args);
    expect(quoted(first.text)).toEqual(["p1", "r1"]);
    expect(first.text).toMatch(/More: #eng-deploys from .* \(Slack is limiting requests for 30 s\)/);
    expect((await call("slack_read", { ...args, cursor: first.cursor })).text).toMatch(/^rate_limited: /);
    expect(slack.calls("conversations.replies")).toHaveLength(2);
    vi.setSystemTime(Date.now() + 31_000);
    expect(quoted((await call("slack_read", { ...args, cursor: first.cursor })).text)).toEqual(["p2", "r2"]);
  });

  test("at one request a minute and 15 messages, each reply has what was read and leads to the rest", async () => {
    freezeAt("2027-01-15T12:00:00Z");
    const other = slack.addChannel("other");
    slack.say(other, ana, "elsewhere", { ago: 1 });
    for (let n = 0; n < 40; n++) slack.say(deploys, ana, `m${n}`, { ago: 200 - n });
    slack.pageSize = 15;
    let allowedAt = 0;
    slack.faults["conversations.history"] = () => {
      if (Date.now() < allowedAt) return throttled(60);
      allowedAt = Date.now() + 60_000;
    };
    const { call } = await start();
    const pages = [];
    do {
      pages.push(
        await call("slack_read", {
          targets: ["#eng-deploys", "#other"],
          since: "24h",
          cursor: pages.at(-1)?.cursor,
        }),
      );
      vi.setSystemTime(Date.now() + 61_000);
    } while (pages.at(-1).cursor);
    expect(pages[0].text).toContain("Slack gave only the part from");
    expect(allQuoted(pages).sort()).toEqual(
      ["elsewhere", ...Array.from({ length: 40 }, (_, n) => `m${n}`)].sort(),
    );
  });

  test("messages that arrive between pages do not make a later page need more requests", async () => {
    for (let n = 0; n < 30; n++) slack.say(deploys, ana, `m${n}`, { ago: 200 - n });
    slack.pageSize = 30;
    const { call } = await start({ maxTokens: 500 });
    const args = { targets: "#eng-deploys", since: "24h" };
    const { cursor } = await call("slack_read", args);
    for (let n = 0; n < 40; n++) slack.say(deploys, ana, "later");
    expect(await (await start({ maxTokens: 500 })).text("read", { ...args, cursor })).toContain("> m2");
    expect(slack.calls("conversations.history")).toHaveLength(2);
  });

  test("a throttled first target is not passed over", async () => {
    const other = slack.addChannel("other");
    for (const channel of [deploys, other]) slack.say(channel, ana, channel.name);
    slack.faults["conversations.history"] = (nth) => (nth === 1 ? refused("ratelimited") : undefined);
    const { pages, text } = await start();
    const args = { targets: ["#eng-deploys", "#other"] };
    expect(await text("read", args)).toMatch(/^rate_limited: Slack is limiting requests for a minute/);
    const replies = await pages("slack_read", args);
    expect(allQuoted(replies)).toEqual(["eng-deploys", "other"]);
    slack.faults["conversations.history"] = () => throttled(40);
    expect(await text("read", args)).toMatch(/^rate_limited: Slack is limiting requests for 40 s/);
  });

  test("when names cannot be had, the messages come with ids and the reason", async () => {
    slack.say(deploys, ana, "Hello", { ago: 1 });
    slack.faults["users.info"] = () => throttled(30);
    const reply = await (await start()).text("read", { targets: "#eng-deploys" });
    expect(reply).toMatch(
      new RegExp(`${ana.id}.*> Hello\nLeft out: the names behind some ids.*Slack is limiting`, "s"),
    );
  });

  test("a thread that was deleted between two requests does not fail the read", async () => {
    slack.say(deploys, zoe, "r", { ago: 1, parent: slack.say(deploys, ana, "p", { ago: 2 }) });
    slack.faults["conversations.replies"] = () => refused("thread_not_found");
    expect(quoted(await (await start()).text("read", { targets: "#eng-deploys" }))).toEqual(["p"]);
  });
});
