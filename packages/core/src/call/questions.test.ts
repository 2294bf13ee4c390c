import { describe, expect, test } from "vitest";
import { withTool } from "../../test/demo.js";
import { batch, FerruleError, setting, writeSettings, z } from "../index.ts";

const NAMES = ["ann", "bob", "cy"];

describe.each(["legacy", "modern"])("with a %s client", (era) => {
  async function sending(run, options, tool) {
    const sent = [];
    const session = await withTool(
      { effect: "add", run: (_, context) => run(context, (name) => `Sent ${sent.push(name)}`), ...tool },
      { era, approve: true, ...options },
    );
    return { ...(await session.run()), sent, asked: session.asked };
  }

  test.each([
    ["a loop", (each) => NAMES.map(each).join()],
    ["a batch", (each) => batch(NAMES, each)],
    [
      "a loop that catches",
      (each) => Promise.allSettled(NAMES.map(async (name) => each(name))).then(() => "Done"),
    ],
  ])("a second approval in %s ends the call, and nothing is sent twice", async (_, repeat) => {
    const { text, sent } = await sending(({ approve }, send) =>
      repeat((name) => {
        approve({ action: `Send to ${name}` });
        return send(name);
      }),
    );
    expect(sent).toEqual(["ann"]);
    expect(text).toMatch(/^unknown_outcome: .*second question \(Send to bob\).*\(Send to ann\)/);
  });

  test("asking for the roots after an approval does not run the handler again", async () => {
    const { sent, isError } = await sending(
      ({ approve, projectDirs }, send) => {
        approve({ action: "Send" });
        return send("ann") + projectDirs();
      },
      { roots: ["file:///tmp"] },
    );
    expect([sent, isError]).toEqual([["ann"], true]);
  });

  test.each([
    () => "Failed",
    () => {
      throw new FerruleError("unavailable", "It failed", "Try again");
    },
  ])("an approval survives a catch (%#)", async (onError) => {
    const { text, asked } = await sending(({ approve }, send) => {
      try {
        approve({ action: "Send" });
        return send("ann");
      } catch {
        return onError();
      }
    });
    expect([text, asked]).toEqual(["Sent 1", ["Send"]]);
  });

  test.each([
    [true, "Sent 1", ["Send\n\nHello"]],
    [false, "denied: The person declined: Send. Do not try again unless they ask.", ["Send\n\nHello"]],
    [
      "cancel",
      "denied: This needs the person's answer, and nobody answered: Send. They can allow it by starting the server with --yes.",
      ["Send\n\nHello"],
    ],
  ])("any write can confirm before it runs, answered %s", async (approve, reply, questions) => {
    const confirm = () => ({ action: "Send", content: "Hello", flag: "--yes" });
    const { text, asked } = await sending((_, send) => send("ann"), { approve }, { confirm });
    expect([text, asked]).toEqual([reply, questions]);
  });

  test("a write whose confirm gives nothing does not ask", async () => {
    const { text, asked } = await sending((_, send) => send("ann"), {}, { confirm() {} });
    expect([text, asked]).toEqual(["Sent 1", []]);
  });
});

describe("the write policy", () => {
  const post = async (to, settings, { effect = "add", ...options } = {}) => {
    const server = { settings: { ...writeSettings("queues"), allow: setting.list({ help: "Allow" }) } };
    const tool = { effect, confirm: () => ({ action: "Post", to }), run: () => "Posted" };
    return (await (await withTool(tool, { server, settings, ...options })).run()).text;
  };

  test.each([
    ["sales", { write: "sales" }],
    ["Sales-EU", { write: "support, sales-*" }],
    [
      { name: "news", public: true },
      { write: "*", allowPublic: true },
    ],
    [{ name: "x", listed: true }, {}],
  ])("%j is written to unasked under %j", async (to, settings) =>
    expect(await post(to, settings)).toBe("Posted"),
  );

  test.each([
    ["sales", {}, "--write sales"],
    ["big deals", { write: "big" }, "--write 'big deals'"],
    [{ name: "news", public: true }, { write: "news" }, "--write news --allow-public"],
    [[{ name: "a" }, { name: "b" }], { write: "a" }, "--write b"],
    [{ name: "x", listed: false }, { write: "*" }, "--write x"],
  ])("%j is asked about under %j", async (to, settings, flags) =>
    expect(await post(to, settings)).toMatch(new RegExp(`^denied: .* with ${flags}\\.$`)),
  );

  test("no flag covers a destroy, or a write with no destination", async () => {
    expect(await post("sales", { write: "*" }, { effect: "destroy" })).toMatch(/^denied: .*themselves/);
    expect(await post([], { write: "*" })).toMatch(/^denied: .*themselves/);
  });

  test("flags are named as the running command takes them", async () => {
    expect(await post({ name: "news", public: true }, {}, { composed: "flags" })).toContain(
      "with --demo-write news --demo-allow-public.",
    );
    expect(await post("news", {}, { composed: "file" })).toContain("with demo.write news (in ferrule.json).");
  });
});

test("only a server's own flags get its prefix, and only in advice", async () => {
  const run = ({ text }, { leftOut }) => {
    leftOut("a file", "protected", "Pass --allow <glob>");
    throw new FerruleError("denied", `No match for ${text}`, "Pass --allow or --max-tokens");
  };
  const server = { settings: { allow: setting.list({ help: "Allow" }) } };
  const session = await withTool({ input: { text: z.string() }, run }, { server, composed: "flags" });
  expect((await session.run({ text: "--allow" })).text).toBe(
    "denied: No match for --allow. Pass --demo-allow or --max-tokens.\nLeft out: a file, protected. Pass --demo-allow <glob>.",
  );
});
