import { afterEach, expect, test, vi } from "vitest";
import { proxyFor } from "./proxy.ts";

afterEach(() => vi.unstubAllEnvs());

test.each(["http://ann:hunter2@[", "ftp://ann:hunter2@127.0.0.1:1"])(
  "the proxy %s is named as the cause, without its password",
  async (proxy) => {
    vi.stubEnv("https_proxy", proxy);
    await expect(proxyFor(new URL("https://shop.example"))).rejects.toThrow(
      /^unavailable: HTTPS_PROXY cannot be used, so nothing was sent\. [^@]*$/,
    );
  },
);
