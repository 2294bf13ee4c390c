import { expect, test } from "vitest";
import { FerruleError } from "./error.ts";
import { once, unless } from "./promises.ts";

const missing = new FerruleError("not_found", "No such order", "Check the id");

test("unless drops only the kinds that it is given", async () => {
  expect(await unless(Promise.resolve(1), "not_found")).toBe(1);
  expect(await unless(Promise.reject(missing), "denied", "not_found")).toBeUndefined();
  await expect(unless(Promise.reject(missing), "denied")).rejects.toBe(missing);
  await expect(unless(Promise.reject(new Error("not_found")), "not_found")).rejects.toThrow("not_found");
});

test("once loads at the first call, and keeps a failure for whoever awaits it later", async () => {
  let loads = 0;
  const order = once(async () => {
    loads++;
    throw missing;
  });
  expect(loads).toBe(0);
  void order();
  await new Promise(setImmediate);
  await expect(order()).rejects.toBe(missing);
  expect(loads).toBe(1);
});
