import { count, FerruleError, isFerruleError } from "@ferrule/core";
import type { Account } from "../api/account.ts";
import { isSlackError } from "../api/errors.ts";
import { fileFetch } from "../api/file-hosts.ts";
import type { Message, Messages } from "../api/types.ts";
import type { Context } from "../define.ts";
import { scheduledBy } from "../directory/scheduled.ts";
import { string } from "../render/nodes.ts";
import type { Attachment } from "./attachment.ts";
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
const MARK = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

/** Gives the first block an id that only this message has. */
export function marked(blocks: Draft["blocks"], mark: string = crypto.randomUUID()): Draft["blocks"] {
  return blocks.map((block, index) => (index === 0 ? { ...block, block_id: mark } : block));
}

/** Tests whether a program wrote a message, and not the person in Slack. */
export function isByApp({ bot_id: bot, app_id: app, blocks = [] }: Message): boolean {
  return !!(bot || app) || MARK.test(string(blocks[0]?.block_id));
}

/** Sends a draft's blocks. If Slack refuses them nothing was sent, so the same words go without formatting. */
export async function withPlainFallback<T>(
  context: Context,
  draft: Draft,
  send: (blocks: Draft["blocks"]) => Promise<T>,
) {
  return send(draft.blocks).catch(async (error) => {
    if (!isSlackError(error, "invalid_blocks")) throw error;
    const result = await send(draft.plainBlocks);
    context.leftOut(
      "the formatting",
      "which Slack refused (invalid_blocks)",
      "The words went out as plain text",
    );
    return result;
  });
}

/**
 * Posts once, now or at `postAt`, and returns the `ts` or the scheduled message's id. If the answer is lost, the
 * message is looked for.
 */
export async function postMessage(
  context: Context,
  address: Address,
  draft: Draft,
  postAt?: number,
): Promise<string> {
  const { account, channel, threadTs } = address;
  const mark = crypto.randomUUID();
  const args = {
    channel,
    thread_ts: threadTs,
    post_at: postAt,
    text: draft.text,
    ...AS_WRITTEN,
    unfurl_links: false,
    unfurl_media: false,
  };
  const sendBlocks = (blocks: Draft["blocks"]) => {
    const send = () =>
      account.call<{ ts: string; scheduled_message_id?: string }>(
        postAt ? "chat.scheduleMessage" : "chat.postMessage",
        {
          ...args,
          blocks: marked(blocks, mark),
        },
      );
    // A throttled post was refused, so it can go again; the client waits only if the pause is short.
    return send().catch((error) => (isThrottled(error) ? send() : Promise.reject(error)));
  };
  try {
    const { ts, scheduled_message_id: id = ts } = await withPlainFallback(context, draft, sendBlocks);
    return id;
  } catch (error) {
    if (!isFerruleError(error, "unknown_outcome")) throw error;
    for (const delay of CHECK_DELAYS_MS) {
      await new Promise((resume) => setTimeout(resume, delay));
      const finding = postAt ? findScheduled(context, address, draft, postAt) : findPosted(address, mark);
      const found = await finding.catch(() => undefined);
      if (found) return found;
    }
    const fix = `It is not there yet. Check with ${postAt ? "slack_inbox" : "slack_read"} before posting again`;
    throw new FerruleError("unknown_outcome", error.what, fix);
  }
}

/** Slack's list has no blocks, and so no mark. The same text for the same second is taken for ours. */
async function findScheduled(
  context: Context,
  { account, channel }: Address,
  { text }: Draft,
  postAt: number,
) {
  const all = await scheduledBy(context, account);
  return all.find(
    (item) => item.channel_id === channel && Number(item.post_at) === postAt && item.text === text,
  )?.id;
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
  const answer = await account.call<Messages>(ts ? "conversations.replies" : "conversations.history", args);
  return answer.messages?.find(({ blocks }) => blocks?.some(({ block_id }) => block_id === mark))?.ts;
}

/** Sends a file's bytes, which nobody sees yet, and returns its id. */
export async function upload(account: Account, { name, bytes: body }: Attachment, signal: AbortSignal) {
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
export function partialPostError(
  error: unknown,
  refs: readonly string[],
  total: number,
  isScheduled: boolean,
): unknown {
  if (refs.length === 0 || !isFerruleError(error)) return error;
  const text =
    error.kind === "unknown_outcome" ? "The text, and perhaps the file," : "The text, but not the file,";
  const sent = refs.length < total ? `${refs.length} of ${count(total, "part")}` : text;
  const what = `${sent} ${isScheduled ? "got scheduled" : "went out"} (${refs.join(", ")}). Then: ${error.what}`;
  const first = isScheduled
    ? "Cancel each with slack_delete before you try again"
    : "Read what is there, and send only the rest";
  return new FerruleError(error.kind, what, `${first}. ${error.fix}`);
}
