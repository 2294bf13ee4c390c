import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { refused } from "../../test/fake.js";
import { slack, start } from "../../test/setup.js";

const trusted = (options) => start({ settings: { write: ["*"] }, ...options });
const schedule = ({ text }, at, more) => text("post", { to: "#eng-deploys", text: "Hi", at, ...more });
// A Friday, 13:00 in Berlin.
beforeEach(() => vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-01-15T12:00:00Z") }));
afterEach(() => vi.useRealTimers());

test.each([
  ["in 90m", "2027-01-15T13:30Z"],
  ["17:30", "2027-01-15T16:30Z"],
  ["9:00", "2027-01-16T08:00Z"],
  ["Tomorrow at 12am", "2027-01-15T23:00Z"],
  ["friday 9:00", "2027-01-22T08:00Z"],
  ["2027-04-01 09:00", "2027-04-01T07:00Z"],
  ["2027-02-01T09:00:00Z", "2027-02-01T09:00Z"],
])("at %s is %s", async (at, iso) => {
  expect(await schedule(await trusted(), at)).toMatch(/^Scheduled for .*\(Europe\/Berlin\) in #eng-deploys/);
  expect(slack.scheduled.map(({ post_at }) => post_at * 1000)).toEqual([Date.parse(iso)]);
});

test("a time that is unclear, past or too far, and a file, send nothing", async () => {
  const session = await trusted();
  for (const at of ["tomorrow", "2027-02-01", "2h ago", "today 9:00", "121d", "someday 9:00", " "])
    expect(await schedule(session, at), at).toMatch(/^invalid: /);
  expect(await schedule(session, "2h", { file: { name: "a.txt", content: "a" } })).toMatch(/^invalid: /);
  expect(slack.requests.filter(({ method }) => /^(?:chat|files)/.test(method))).toEqual([]);
});

test("it is approved once, notifies no crowd, unfurls nothing, and slack_delete cancels it", async () => {
  const session = await start({ approve: true });
  const [id] = /Q\w+/.exec(await schedule(session, "2h", { text: "<!channel> https://example.com" }));
  const { args } = slack.calls("chat.scheduleMessage")[0];
  expect(args).toMatchObject({
    unfurl_links: "false",
    unfurl_media: "false",
    text: "&lt;!channel&gt; [link]",
  });
  const confined = await start({ approve: true, settings: { channel: ["other"] } });
  expect(await confined.text("delete", { message: id })).toMatch(/^not_found: /);
  expect(await session.text("delete", { message: id })).toMatch(
    /^Cancelled the message scheduled for 2027-01-15 15:00/,
  );
  expect(session.asked).toEqual([
    expect.stringContaining("Scheduled for 2h from now"),
    expect.stringMatching(/^Cancel /),
  ]);
  expect(slack.scheduled).toEqual([]);
});

test("when the answer is lost it is found, and not scheduled again", async () => {
  slack.faults["chat.scheduleMessage"] = (_, carryOut) => carryOut() && Response.error();
  const reply = await schedule(await trusted(), "2h");
  expect(slack.scheduled).toHaveLength(1);
  expect(reply).toContain(slack.scheduled[0].id);
});

test("when a later part is refused, the earlier is said to be scheduled and not sent", async () => {
  slack.faults["chat.scheduleMessage"] = (nth) => (nth > 1 ? refused("restricted_too_many") : undefined);
  const reply = await schedule(await trusted(), "2h", { text: "word ".repeat(4000) });
  expect(reply).toMatch(/^denied: 1 of 2 parts got scheduled \(Q\w+\).*slack_delete/);
});
