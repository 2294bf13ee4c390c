import { FerruleError, type Fetch, upstreamFetch } from "@ferrule/core";
import type { Account } from "./account.ts";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
const SLACK_HOST = /(?:^|\.)(?:slack\.com|slack-gov\.com|slack-files\.com|slack-edge\.com)$/;
const FILE_HOST = /^files(?:-origin)?\.slack(?:-gov)?\.com$/;

/** A fetch for the URLs in Slack's answers. It stays with Slack, and only file hosts may see the token. */
export function fileFetch({ endpoint }: Account, signal: AbortSignal): Fetch {
  return upstreamFetch({
    service: "Slack",
    signal,
    maxBytes: MAX_FILE_BYTES,
    // An upload shows nothing until it is completed, so its bytes can be sent again.
    isRead: () => true,
    guard(url, { headers }) {
      const hosts = new Headers(headers).has("authorization") ? FILE_HOST : SLACK_HOST;
      if (url.origin === endpoint.apiUrl.origin) return;
      if (url.protocol === "https:" && !url.port && hosts.test(url.hostname)) return;
      throw new FerruleError(
        "denied",
        `The file is at ${url.origin}, which is not one of Slack's file hosts`,
        "Open it in a browser",
      );
    },
  });
}
