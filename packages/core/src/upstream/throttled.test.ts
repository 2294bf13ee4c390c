import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { upstreamFetch } from "./fetch.ts";

const service = setupServer();
beforeAll(() => service.listen({ onUnhandledRequest: "error" }));
afterAll(() => service.close());

const fetch = upstreamFetch({
  service: "Shop",
  throttled: async (_, { status, headers }) => (status === 403 ? Number(headers.get("x-wait")) : undefined),
});
const limited = (seconds) => new HttpResponse(null, { status: 403, headers: { "x-wait": seconds } });

test("a service's own sign of a rate limit is waited out when short, and reported when long", async () => {
  service.use(
    http.get("http://127.0.0.1/short", () => limited("0"), { once: true }),
    http.get("http://127.0.0.1/short", () => HttpResponse.text("ok")),
    http.get("http://127.0.0.1/long", () => limited("900")),
  );
  expect(await (await fetch("http://127.0.0.1/short")).text()).toBe("ok");
  await expect(fetch("http://127.0.0.1/long")).rejects.toThrow(/^rate_limited: .* 900 s/);
});

test("many requests on one signal raise no warning", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  const shared = upstreamFetch({ service: "Shop", signal: new AbortController().signal });
  service.use(http.get("http://127.0.0.1/", () => HttpResponse.text("ok")));
  await Promise.all(Array.from({ length: 20 }, () => shared("http://127.0.0.1/")));
  expect(warn).not.toHaveBeenCalled();
});
