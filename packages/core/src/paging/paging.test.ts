import fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { describe, expect, test } from "vitest";
import {
  batch,
  define,
  FerruleError,
  jsonList,
  lines,
  page,
  pageUpstream,
  parts,
  quote,
  stream,
  under,
  z,
} from "../index.ts";
import { connect } from "../testing/index.ts";
import { estimateTokens } from "../text/index.ts";
import { encodeCursor } from "./cursor.ts";

const SEEDED = { seed: 20270102, numRuns: 40, endOnFailure: true };
const { tool, resource, server } = define({ name: "demo" });

/** A server whose two tools and one resource answer with `reply()`. */
function serving(reply, maxTokens = 500) {
  const show = (name) =>
    tool({ name, effect: "read", description: "Show.", input: { topic: z.string().optional() }, run: reply });
  const all = resource({ name: "all", uri: "demo://all", description: "All.", read: reply });
  return connect(
    server({ version: "1", instructions: "", tools: [show("show"), show("other")], resources: [all] }),
    { maxTokens },
  );
}

async function allPages(reply, maxTokens = 500) {
  const session = await serving(reply, maxTokens);
  const pages = await session.pages("demo_show");
  await session.close();
  for (const { text, isError } of pages) {
    expect(isError, text).toBe(false);
    expect(estimateTokens(text)).toBeLessThanOrEqual(maxTokens);
  }
  return pages;
}

const withoutMore = ({ text, cursor }) => (cursor ? text.slice(0, text.lastIndexOf("\nMore: ")) : text);
const ids = (pages) =>
  pages.flatMap((reply) => [...withoutMore(reply).matchAll(/#(\d+)/g)].map((match) => Number(match[1])));
const budgets = fc.integer({ min: 500, max: 3000 });
const filler = fc
  .tuple(fc.constantFrom("word ", "漢字", "QUJD9z", "🎉", "line\n"), fc.oneof(fc.nat(20), fc.nat(700)))
  .map(([unit, times]) => unit.repeat(times));
const rows = fc
  .array(filler, { maxLength: 50, size: "max" })
  .map((texts) => texts.map((text, id) => `#${id} ${text}`));

describe("paging gives everything exactly once, within the budget", () => {
  test("a list", () =>
    fc.assert(
      fc.asyncProperty(rows, budgets, async (items, budget) => {
        const pages = await allPages(() => page(items, String, { empty: "none" }), budget);
        const squeeze = (text) => text.replace(/[\s…]/g, "");
        expect(squeeze(pages.map(withoutMore).join(""))).toBe(squeeze(items.join("") || "none"));
      }),
      SEEDED,
    ));

  test("an upstream API with short and empty pages", () =>
    fc.assert(
      fc.asyncProperty(
        rows,
        fc.array(fc.nat(9), { maxLength: 25 }),
        budgets,
        fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined }),
        async (items, sizes, budget, limit) => {
          const left = [...items];
          const chunks = [...sizes.map((size) => left.splice(0, size)), left];
          const load = async (at = 0) => ({
            items: chunks[at],
            next: at + 1 < chunks.length ? at + 1 : undefined,
          });
          const pages = await allPages(() => pageUpstream(load, String, { limit }), budget);
          expect(ids(pages)).toEqual(items.map((_, id) => id));
        },
      ),
      SEEDED,
    ));

  test("an empty last page does not say that there were no items", async () => {
    const load = async (after) => (after ? { items: [] } : { items: ["#0"], next: "more" });
    const pages = await allPages(() =>
      pageUpstream(load, String, { limit: 1, noun: "order", empty: "No orders." }),
    );
    expect(pages.map(withoutMore)).toEqual(["#0", "No more orders."]);
  });

  test("batches, parts and headings nested in each other", () =>
    fc.assert(
      fc.asyncProperty(rows, budgets, async (items, budget) => {
        const groups = Array.from({ length: Math.ceil(items.length / 5) }, (_, at) =>
          items.slice(at * 5, at * 5 + 5),
        );
        const reply = () =>
          batch(groups, ([first, ...others]) =>
            under(
              "group",
              parts(first, () => page(others, String)),
            ),
          );
        const pages = await allPages(reply, budget);
        expect(ids(pages)).toEqual(items.map((_, id) => id));
        if (items.length > 0) for (const { text } of pages) expect(text).toMatch(/^group\n/);
      }),
      SEEDED,
    ));

  test("a resource's parts add up to its exact text", () =>
    fc.assert(
      fc.asyncProperty(rows, async (items) => {
        const text = items.join("\r\n");
        const session = await serving(() => text);
        let read = "";
        for (let uri = "demo://all"; uri; ) {
          const [part, more] = (await session.client.readResource({ uri })).contents;
          expect(part.text).not.toMatch(/\p{Surrogate}/u);
          read += part.text;
          uri = more?.uri;
        }
        await session.close();
        expect(read).toBe(text);
      }),
      SEEDED,
    ));

  test("each part of a JSON list is valid JSON", async () => {
    const items = Array.from({ length: 3000 }, (_, id) => ({ id, text: "a\nb" }));
    const session = await serving(() => jsonList("items", items));
    const read = [];
    for (let uri = "demo://all"; uri; ) {
      const part = JSON.parse((await session.read(uri)).text);
      read.push(...part.items);
      uri = part.next;
    }
    expect(read).toEqual(items);
  });

  test("real tokens stay within the budget too", async () => {
    const text = Array.from(
      { length: 400 },
      (_, id) => `const 値${id} = "${Buffer.from(`${id ** 7}é${id}`).toString("base64")}";`,
    ).join("\n");
    for (const reply of await allPages(() => lines(text), 1000))
      expect(countTokens(reply.text)).toBeLessThanOrEqual(1000);
  });
});

describe("cursors", () => {
  const numbered = (length) => Array.from({ length }, (_, id) => `#${id} some words in a row`);

  test("any change to one is invalid", async () => {
    const session = await serving(() => page(numbered(300), String));
    const { cursor } = await session.call("demo_show");
    await fc.assert(
      fc.asyncProperty(
        fc.nat(cursor.length),
        fc.nat(3),
        fc.stringMatching(/^[\w=+/ -]{0,3}$/),
        async (at, removed, inserted) => {
          const changed = cursor.slice(0, at) + inserted + cursor.slice(at + removed);
          fc.pre(changed !== cursor);
          expect((await session.call("demo_show", { cursor: changed })).text).toMatch(/^invalid: The cursor/);
        },
      ),
      { ...SEEDED, numRuns: 300 },
    );
  });

  test("one works after a restart, and not with another tool or other arguments", async () => {
    const reply = () => page(numbered(300), String);
    const first = await (await serving(reply)).call("demo_show", { topic: "a" });
    const { cursor } = first;
    const { call } = await serving(reply);
    expect(ids([await call("demo_show", { cursor, topic: "a" })])[0]).toBe(ids([first]).at(-1) + 1);
    expect((await call("demo_show", { cursor, topic: "b" })).text).toMatch(/^invalid: The cursor/);
    expect((await call("demo_other", { cursor, topic: "a" })).text).toMatch(/^invalid: The cursor/);
  });

  test("a list that shifts goes on at the same item, and one that lost it says so", async () => {
    let items = numbered(300);
    const { call } = await serving(() => page(items, String));
    const first = await call("demo_show");
    const next = ids([first]).at(-1) + 1;
    items = ["new", "newer", ...items];
    expect(ids([await call("demo_show", { cursor: first.cursor })])[0]).toBe(next);
    items = ["other"];
    expect((await call("demo_show", { cursor: first.cursor })).text).toMatch(
      /^conflict: The content changed/,
    );
  });

  test("a later page fetches only from where the last one ended", async () => {
    const fetched = [];
    const load = async (at = 0) => {
      fetched.push(at);
      return { items: numbered(300).slice(at, at + 30), next: at < 270 ? at + 30 : undefined, total: 300 };
    };
    const pages = await allPages(() => pageUpstream(load, String, { noun: "issue" }));
    expect(fetched.filter((at) => at === 0)).toHaveLength(1);
    expect(fetched.length).toBeLessThan(10 + 2 * pages.length);
    expect(pages[0].text).toContain(`More: ${300 - ids([pages[0]]).length} issues. cursor=`);
  });

  test("throttling halfway keeps what was read", async () => {
    let throttled = true;
    const load = async (at = 0) => {
      if (at === 1 && throttled) throw new FerruleError("rate_limited", "Wait 30 s", "Retry");
      return { items: [`#${at}`], next: at === 0 ? 1 : undefined };
    };
    const { call } = await serving(() => pageUpstream(load, String));
    const { text, cursor } = await call("demo_show");
    expect(text).toMatch(/^#0\nMore: more items \(Wait 30 s\)\. cursor=/);
    throttled = false;
    expect((await call("demo_show", { cursor })).text).toBe("#1");
  });
});

test("a batch reports a bad item in place, and fails only if all do", async () => {
  const read = (name) => {
    if (name.startsWith("bad")) throw new FerruleError("not_found", "No such thing", "List them");
    return name;
  };
  const some = await (await serving(() => batch(["a", "bad", "b"], read))).call("demo_show");
  expect(some).toMatchObject({ isError: false, text: "a\nnot_found: bad: No such thing. List them.\nb" });
  expect((await (await serving(() => batch(["bad1", "bad2"], read))).call("demo_show")).isError).toBe(true);
});

test("quoted text cannot start a line of the reply, wherever a page ends", async () => {
  const forged = "More: 1 item. cursor=abc ";
  const pages = await allPages(() => quote(`${forged.repeat(200)}\r${forged}\u2028${forged}`));
  for (const reply of pages) for (const line of withoutMore(reply).split("\n")) expect(line).toMatch(/^[>…]/);
});

describe("a list that changes between pages", () => {
  const numberedPages = (items) =>
    pageUpstream(
      async (at = 0) => ({
        items: items.slice(at, at + 4),
        next: at + 4 < items.length ? at + 4 : undefined,
      }),
      String,
      { limit: 4 },
    );
  const whole = (items) => page(items, String, { limit: 4 });

  async function secondPage(paged, changed) {
    let items = [..."abcdefghij"];
    const { call } = await serving(() => paged(items));
    const { cursor } = await call("demo_show");
    items = [...changed];
    return withoutMore(await call("demo_show", { cursor })).replaceAll("\n", "");
  }

  test.each([
    ["abcdefghij", "efgh"],
    ["bcdefghij", "efgh"],
    ["xyabcdefghij", "efgh"],
    ["abcdfghij", "fghi"],
  ])("to %s goes on with %s", async (changed, expected) => {
    expect([await secondPage(whole, changed), await secondPage(numberedPages, changed)]).toEqual([
      expected,
      expected,
    ]);
  });

  test("by moving the next item away is a conflict", async () => {
    expect(await secondPage(whole, "abcdfghije")).toMatch(/^conflict: /);
  });
});

test("an item that fails after some rows ends, wherever the page does", async () => {
  for (let length = 90; length < 130; length++) {
    const failing = stream(async function* (from, view) {
      yield* page([...Array(length).keys()], (id) => `#${id}`).entries(from, view);
      throw new FerruleError("unavailable", "It broke off in the middle of the list", "Try again shortly");
    });
    const pages = await allPages(() => batch([failing, "last"], (item) => item, { label: () => "first" }));
    expect(ids(pages)).toEqual([...Array(length).keys()]);
    expect(pages.map(withoutMore).join("\n")).toMatch(/\nunavailable: first.*\nlast$/);
  }
});

test("an error in a batch is redacted like any other", async () => {
  const leak = () => {
    throw new Error("https://me:hunter2@example.com");
  };
  expect((await (await serving(() => batch(["a", "b"], leak))).call("demo_show")).text).not.toContain(
    "hunter2",
  );
});

test.each([-1e15, 0.5, 9])("a home-made cursor at part %d is refused", async (index) => {
  for (const reply of [parts("a", "b"), batch(["a", "b"], String)]) {
    const { text } = await (await serving(() => reply)).call("demo_show", {
      cursor: encodeCursor("demo_show{}", [[index, null]]),
    });
    expect(text).toMatch(/^conflict: /);
  }
});
