import fc from "fast-check";
import { expect, test } from "vitest";
import { Clock } from "../render/clock.ts";
import { parsePeriod } from "./period.ts";

// A Monday, the day after the clocks went forward in Berlin.
const NOW = Date.parse("2027-03-29T10:00:00Z");
const parse = (given, zone = "Europe/Berlin") => parsePeriod(given, NOW, async () => new Clock(zone));
const iso = (micros) => new Date(micros / 1000).toISOString().slice(0, 16);

test.each([
  ["24h", "2027-03-28T10:00"],
  ["90 minutes ago", "2027-03-29T08:30"],
  ["2W", "2027-03-15T10:00"],
  ["today", "2027-03-28T22:00"],
  ["Yesterday", "2027-03-27T23:00"],
  ["yesterday 9:30", "2027-03-28T07:30"],
  ["fri", "2027-03-25T23:00"],
  ["2027-01-31", "2027-01-30T23:00"],
  ["2027-03-28 14:00", "2027-03-28T12:00"],
  ["2027-01-31T14:00:00.000Z", "2027-01-31T14:00"],
  ["2027-01-31T14:00-0500", "2027-01-31T19:00"],
  ["1800000000.000100", "2027-01-15T08:00"],
  ["999999d", "1970-01-01T00:00"],
])("since %s", async (since, expected) => expect(iso((await parse({ since })).since)).toBe(expected));

test("a day as until includes that day", async () => {
  expect(iso((await parse({ until: "2027-01-31" }, "Asia/Kolkata")).until)).toBe("2027-01-31T18:30");
});

test.each([
  { since: "01/02/2027" },
  { since: "2027-02-30" },
  { since: "3 months" },
  { since: "today 25:00" },
  { since: "2028-01-01" },
  { since: "1h", until: "2h" },
])("%j is refused", (given) => expect(parse(given)).rejects.toThrow(/^invalid: /));

test("a time as it is shown reads back as a time that is shown the same, in any zone", async () => {
  const zones = fc.constantFrom(
    "Europe/Berlin",
    "America/Santiago",
    "Australia/Lord_Howe",
    "Asia/Kathmandu",
    "Nowhere",
  );
  const property = fc.asyncProperty(zones, fc.integer({ min: 0, max: 600_000 }), async (zone, minutes) => {
    const clock = new Clock(zone);
    const shown = clock.dateTime(NOW - minutes * 60_000);
    expect(clock.dateTime((await parse({ since: shown }, zone)).since / 1000)).toBe(shown);
  });
  await fc.assert(property, { seed: 1, endOnFailure: true });
});
