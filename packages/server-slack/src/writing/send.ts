import { count, FerruleError, isFerruleError } from "@ferrule/core";
import type { Account } from "../api/account.ts";
import { fileFetch } from "../api/file-hosts.ts";
import type { Messages } from "../api/types.ts";
import type { Draft } from "./layout.ts";

export interface Address {
  account: Account;
  channel: string;
  threadTs: string | undefined;
}

/** Keeps Slack from finding mentions or links in the fallback text. */
export const AS_WRITTEN = { parse: "none", link_names: false } as const;
const CHECK_DELAYS_MS = [0, 700];
const CLOCK_SKEW_SECONDS = 300;

/** Posts once. If the answer is lost, the message is looked for by a mark that only this post has. */
export async function postMessage(address: Address, { blocks, text }: Draft): Promise<string> {
  const { account, channel, threadTs } = address;
  const mark = crypto.randomUUID();
  const args = {
    channel,
    thread_ts: threadTs,
    text,
    blocks: blocks.map((block, index) => (index === 0 ? { ...block, block_id: mark } : block)),
    ...AS_WRITTEN,
    unfurl_links: false,
    unfurl_media: false,
  };
  const send = () => account.call<{ ts: string }>("chat.postMessage", args);
  try {
    // A throttled post was refused, so it can go again; the client waits only if the pause is short.
    return (await send().catch((error) => (isThrottled(error) ? send() : Promise.reject(error)))).ts;
  } catch (error) {
    if (!isFerruleError(error, "unknown_outcome")) throw error;
    const found = await findPosted(address, mark);
    if (found) return found;
    const fix = "It is not there yet. Check with slack_read before posting again";
    throw new FerruleError("unknown_outcome", error.what, fix);
  }
}

const isThrottled = (error: unknown) => isFerruleError(error, "rate_limited");

async function findPosted(
  { account, channel, threadTs: ts }: Address,
  mark: string,
): Promise<string | undefined> {
  const now = Math.floor(Date.now() / 1000);
  const args = {
    channel,
    ts,
    oldest: now - CLOCK_SKEW_SECONDS,
    latest: now + CLOCK_SKEW_SECONDS,
    limit: 200,
  };
  for (const delay of CHECK_DELAYS_MS) {
    await new Promise((resume) => setTimeout(resume, delay));
    const answer = await account
      .call<Messages>(ts ? "conversations.replies" : "conversations.history", args)
      .catch(() => undefined);
    const found = answer?.messages?.find(({ blocks }) => blocks?.some(({ block_id }) => block_id === mark));
    if (found) return found.ts;
  }
  return undefined;
}

/** Sends a file's bytes, which nobody sees yet, and returns its id. */
export async function upload(account: Account, name: string, content: string, signal: AbortSignal) {
  const body = Buffer.from(content);
  const slot = await account.call<{ upload_url: string; file_id: string }>("files.getUploadURLExternal", {
    filename: name,
    length: body.length,
  });
  const { ok, status } = await fileFetch(account, signal)(slot.upload_url, { method: "POST", body });
  if (ok) return slot.file_id;
  throw new FerruleError(
    "unavailable",
    `Slack answered ${status} to the upload, and nothing was posted`,
    "Try again",
  );
}

/** Shares without a comment, since Slack would fetch the links in one. */
export async function share(
  { account, channel, threadTs }: Address,
  id: string,
  title: string,
): Promise<void> {
  await account.call("files.completeUploadExternal", {
    files: [{ id, title }],
    channel_id: channel,
    thread_ts: threadTs,
  });
}

/** A failure after some messages went out must say so, or the caller would send them again. */
export function partialPostError(error: unknown, refs: readonly string[], total: number): unknown {
  if (refs.length === 0 || !isFerruleError(error)) return error;
  const text =
    error.kind === "unknown_outcome" ? "The text, and perhaps the file," : "The text, but not the file,";
  const sent = refs.length < total ? `${refs.length} of ${count(total, "part")}` : text;
  const what = `${sent} went out (${refs.join(", ")}). Then: ${error.what}`;
  return new FerruleError(error.kind, what, `Read what is there, and send only the rest. ${error.fix}`);
}
