import { afterEach, expect, test, vi } from "vitest";
import { refused, throttled } from "../../test/fake.js";
import { ana, deploys, slack, start, zoe } from "../../test/setup.js";

afterEach(() => vi.useRealTimers());

test("without a query: who I am, and my channels", async () => {
  slack.addChannel("elsewhere", { members: [] });
  slack.addChannel("gone", { is_archived: true });
  slack.addChannel("leads", { is_private: true });
  const group = slack.addChannel("mpdm-sam--ana--zmueller-1", { is_mpim: true });
  slack.addDm(ana);
  const [me, ...rest] = (await (await start({ roles: ["user", "bot"] })).text("find", {})).split("\n");
  expect(me).toMatch(/^You are @sam .* The bot is @ferrule .* Times are in Europe\/Berlin/);
  expect(rest).toEqual([
    '#eng-deploys "Releases and rollbacks"',
    "#leads (private)",
    `Group DM of sam, ana, zmueller ${group.id}`,
    "1 DM, with:",
    "@ana Ana Silva",
    "Left out: 1 conversation, archived. Read one by its name.",
  ]);
});

test.each(["zoe muller", "MÜLLER", "Zoe\u0308", "muller zoe", "@zmue", "zmueller@acme.example"])(
  "%s finds Zoë Müller",
  async (query) => {
    expect(await (await start()).text("find", { query })).toBe(
      `@zmueller Zoë Müller ${zoe.id} America/New_York`,
    );
  },
);

test("letters with a stroke fold too", async () => {
  slack.addUser("lw", "Łukasz Sørensen");
  expect(await (await start()).text("find", { query: "lukasz sorensen" })).toContain("Łukasz Sørensen");
});

test("many people do not hide a channel or group, and a sign narrows the search", async () => {
  for (let n = 0; n < 50; n++) slack.addUser(`eng${n}`, `Engel ${n}`);
  slack.addChannel("eng", { members: [] });
  slack.groups.push({ id: "S0123456789", handle: "eng-oncall", name: "On call", user_count: 4 });
  const { text, pages } = await start();
  expect(await text("find", { query: "#eng" })).toBe(
    '#eng (not joined)\n#eng-deploys "Releases and rollbacks"',
  );
  expect(slack.calls("users.list")).toEqual([]);
  const replies = await pages("slack_find", { query: "eng" });
  expect(replies[0].text).toMatch(/#eng-deploys.*@eng-oncall "On call" \(group of 4\)/s);
  expect(replies.flatMap((reply) => reply.text.match(/^[@#]/gm))).toHaveLength(53);
});

test("a typo gives the nearest names", async () => {
  expect(await (await start()).text("find", { query: "ana sliva" })).toMatch(
    /^Nothing matches. Nearest:\n@ana /,
  );
});

test("a list cut short by a 429 is never taken for the whole, and the next call goes on from there", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  slack.pageSize = 2;
  slack.faults["users.list"] = (nth) => (nth === 2 ? throttled(30) : undefined);
  const { text } = await start();
  for (const _ of [1, 2])
    expect(await text("find", { query: "@zoe" })).toMatch(/^Left out: some people, .*Slack is limiting/m);
  vi.setSystemTime(Date.now() + 31_000);
  expect(await text("find", { query: "@zoe" })).toMatch(/^@zmueller/);
  expect(slack.calls("users.list").filter(({ args }) => !args.cursor)).toHaveLength(1);
});

test("an empty page with a cursor is not the end", async () => {
  Object.assign(slack, { emptyPages: true, pageSize: 2 });
  expect(await (await start()).text("find", { query: "zoe" })).toMatch(/^@zmueller/);
});

test("where users.list is forbidden, the people in my conversations are searched", async () => {
  slack.faults["users.list"] = () => refused("access_denied");
  deploys.members.push(zoe.id);
  expect(await (await start()).text("find", { query: "zoe" })).toMatch(/^@zmueller.*\nLeft out: some people/);
});

test("people of other companies are found, although the directory lacks them", async () => {
  const guest = slack.addUser("hank", "Hank Berg", { team_id: "T0GLOBEX001" });
  slack.addChannel("ext-globex", { is_ext_shared: true }).members.push(guest.id);
  expect(await (await start()).text("find", { query: "hank" })).toContain(`Hank Berg ${guest.id} (external)`);
});

test("a channel's exact name gives its canvas, bookmarks, pins and members", async () => {
  deploys.members.push(ana.id);
  deploys.properties = {
    tabs: [{ type: "files" }, { type: "canvas", label: "Runbook", data: { file_id: "F0123456789" } }],
  };
  slack.bookmarks.push({ channel_id: deploys.id, title: "Status", link: "https://example.com/?a=1&amp;b=2" });
  slack.say(deploys, ana, "Freeze on Friday", { pinned_to: [deploys.id] });
  const { text } = await start();
  expect(await text("find", { query: "#eng-deploys" })).toMatch(
    /canvas F0123456789 "Runbook"\nBookmarks:\n> \[Status\]\(https:\/\/example.com\/\?a=1&b=2\)\nPins:\n.*Ana Silva.*\n> Freeze on Friday\nMembers:\n@sam Sam Okafor\n@ferrule Ferrule \(app\)\n@ana Ana Silva$/,
  );
  slack.scopes.user = slack.scopes.user.filter((scope) => !/pins|bookmarks/.test(scope));
  const withOldApp = await text("find", { query: deploys.id });
  for (const part of ["@ana Ana Silva", "pins:read", "bookmarks:read"]) expect(withOldApp).toContain(part);
});

test("a group's members are paged, and looked up a page at a time", async () => {
  slack.addGroup(
    "oncall",
    Array.from({ length: 70 }, (_, n) => slack.addUser(`p${n}`, `Person ${n}`)),
  );
  const { text, pages } = await start();
  expect(await text("find", { query: "@oncall" })).toContain("More: 20 members");
  expect(slack.calls("users.info")).toHaveLength(50);
  const replies = await pages("slack_find", { query: "@oncall" });
  expect(replies.flatMap((reply) => reply.text.match(/^@p\d+ Person/gm))).toHaveLength(70);
});
