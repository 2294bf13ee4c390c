import { expect, test } from "vitest";
import { withTool } from "../../test/demo.js";

class Crm {
  #names = ["ann"];
  calls = 0;
  get size() {
    return this.#names.length;
  }
  add(name) {
    this.#names.push(name);
    return this.#names.join();
  }
}

test.each([{ setup: () => new Crm() }, { setup: () => new Crm(), context: (crm) => crm }])(
  "a class keeps its methods, getters, private fields and state (%#)",
  async (server) => {
    const run = (_, crm) => {
      const { add, caller } = crm;
      return `${add("bob")} ${crm.size} ${++crm.calls} ${crm instanceof Crm} ${caller}`;
    };
    const { run: call } = await withTool({ run }, { server });
    expect((await call()).text).toBe("ann,bob 2 1 true local");
    expect((await call()).text).toBe("ann,bob,bob 3 2 true local");
  },
);

test("a Map, a frozen object and a function with properties work too", async () => {
  const map = await withTool(
    { run: (_, names) => names.get(1) },
    { server: { setup: () => new Map([[1, "a"]]) } },
  );
  expect((await map.run()).text).toBe("a");
  const sql = Object.assign(() => {}, { version: 3 });
  const run = (_, context) => {
    const copy = { ...context };
    return `${copy.sql.version} ${copy.caller}`;
  };
  const frozen = await withTool({ run }, { server: { setup: () => Object.freeze({ sql }) } });
  expect((await frozen.run()).text).toBe("3 local");
});
