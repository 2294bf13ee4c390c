import { checkSize, clip, FerruleError, oneLine, unless } from "@ferrule/core";
import { LRUCache } from "lru-cache";
import type { Account, Conversation } from "../api/account.ts";
import { VARIABLES } from "../api/credentials.ts";
import { fileFetch, MAX_FILE_BYTES } from "../api/file-hosts.ts";
import type { SlackFile } from "../api/types.ts";
import { withAnyAccount } from "../api/workspace.ts";
import type { Context } from "../define.ts";
import { conversationById } from "../directory/channels.ts";
import { fetchMessage } from "../directory/messages.ts";
import { isConfined, notAllowedError, onlyVisible } from "../directory/policy.ts";
import { parseReference } from "../directory/reference.ts";
import { locate } from "../directory/resolve.ts";
import { describeFile } from "../render/body.ts";
import { unescaped } from "../render/nodes.ts";
import { canvasAsMarkdown } from "./canvas.ts";
import { listAsMarkdown } from "./lists.ts";

const FILE_ID =
  /^(?:<?https?:\/\/[^/]+\/(?:files|files-pri|files-tmb|docs|lists)\/\w+[/-])?(F[A-Z0-9]{8,20})(?:$|[-/?#>|])/;
const MAX_SHARES = 50;

/** Takes a file's id or link, or a message that has one file. */
async function idOf(context: Context, given: string): Promise<string> {
  const id = FILE_ID.exec(given)?.[1];
  if (id) return id;
  if (!parseReference(given).ts) {
    const fix = "Give its id (F…) from slack_read, or find it with slack_search and kind: files";
    throw new FerruleError("invalid", `${clip(given, 100)} is not a file's id or link`, fix);
  }
  const { files = [] } = await fetchMessage(context, ...(await locate(context, given)));
  if (files.length === 1 && files[0]?.id) return files[0].id;
  const fix = files.length > 0 ? `Give one id: ${files.map(describeFile).join("; ")}` : "Give a file's id";
  throw new FerruleError("invalid", `That message has ${files.length} files`, fix);
}

function sharesOf({ channels = [], groups = [], ims = [], shares = {} }: SlackFile): string[] {
  return [...new Set([...channels, ...groups, ...ims, ...Object.values(shares).flatMap(Object.keys)])];
}

/** The conversations that a file is shared in and that may be seen. */
export async function sharedIn(
  context: Context,
  file: SlackFile,
  limit = MAX_SHARES,
): Promise<readonly Conversation[]> {
  const places = sharesOf(file)
    .slice(0, limit)
    .map((id) => unless(conversationById(context, id), "not_found", "auth"));
  return onlyVisible(
    context,
    (await Promise.all(places)).filter((place) => place !== undefined),
  );
}

export async function openFile(context: Context, given: string) {
  const id = await idOf(context, given);
  const { file, account } = await withAnyAccount(context, async (account) => ({
    ...(await account.call<{ file: SlackFile }>("files.info", { file: id }, context.signal)),
    account,
  }));
  if (isConfined(context) && (await sharedIn(context, file)).length === 0) {
    // Said for every refusal, so that it tells nothing about this file.
    throw notAllowedError(
      context,
      id,
      `A file must be shared in one of them, among its first ${MAX_SHARES} conversations`,
    );
  }
  const asText = (text: string, name: string) => ({ file, bytes: Buffer.from(text), name });
  if (file.mode === "list" || file.list_metadata?.schema?.[0]?.id)
    return asText(await listAsMarkdown(context, account, file), "list.md");
  if (file.vtt) {
    context.leftOut("the sound and picture", "only the transcript is read", "Play it in Slack");
    const vtt = await download(context, account, { id, url_private: file.vtt });
    return asText(transcriptOf(Buffer.from(vtt).toString()), "transcript.txt");
  }
  const bytes = await download(context, account, file);
  if (!isCanvas(file)) return { file, bytes, name: file.name ?? "" };
  return asText(await canvasAsMarkdown(context, Buffer.from(bytes).toString()), "canvas.md");
}

/** Turns WebVTT into one line for each cue, after its start time. */
function transcriptOf(vtt: string): string {
  const cues = vtt.replaceAll("\r", "").matchAll(/^(?:00:)?([\d:]+)\.\d+ --> .*((?:\n.+)+)/gm);
  return Array.from(cues, ([, start, text = ""]) => `${start} ${unescaped(oneLine(text))}`).join("\n");
}

const isCanvas = ({ mimetype }: SlackFile) => mimetype === "application/vnd.slack-docs";

/** Spares a download for each page of a long file. Slack is still asked each time whether it may be read. */
const downloads = new LRUCache<string, Uint8Array>({ max: 50, maxSize: MAX_FILE_BYTES, ttl: 300_000 });

async function download(context: Context, account: Account, file: SlackFile): Promise<Uint8Array> {
  const { id, url_private: url = "", size = 0 } = file;
  if (file.is_external) {
    const what = `${id} is kept outside Slack, at ${clip(oneLine(url), 300)}`;
    throw new FerruleError("denied", what, "Open it with that service's own tools");
  }
  if (!URL.canParse(url))
    throw new FerruleError("not_found", `Slack offers no content for ${id}`, "Open it in Slack");
  checkSize(id ?? "The file", size, MAX_FILE_BYTES, "Download it in Slack");
  const key = [account.cacheKey, id, size, file.updated].join();
  const kept = downloads.get(key);
  if (kept) return kept;

  const headers = { authorization: `Bearer ${account.token}` };
  const response = await fileFetch(account, context.signal)(url, { headers });
  if (response.status === 404) throw new FerruleError("not_found", `${id} is gone`, "Ask its owner for it");
  const bytes = new Uint8Array(await response.arrayBuffer());
  // A token that may not read files gets the sign-in page, with status 200.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  const isOther = isCanvas(file) ? new URL(response.url).searchParams.has("redir") : bytes.length !== size;
  if (!response.ok || (isPage && isOther)) {
    const fix = `Give ${VARIABLES[account.role]} the scope files:read, and reinstall the app`;
    throw new FerruleError("auth", `Slack asked for a sign-in in place of ${id}`, fix);
  }
  // A canvas or snippet can be edited at any time.
  if (file.mode === "hosted") downloads.set(key, bytes, { size: bytes.length + 1 });
  return bytes;
}
