import { oneLine } from "@ferrule/core";
import { PERSON_ID } from "./person.ts";
import type { SlackChannel } from "./types.ts";

export interface ConversationInfo {
  id: string;
  kind: "channel" | "im" | "mpim";
  name: string;
  /** The other person in a DM. */
  user: string | undefined;
  about: string;
  private: boolean;
  archived: boolean;
  /** People from other companies can see it, or have been invited to. */
  external: boolean;
  member: boolean;
  /** How much the user uses it, by Slack's measure. */
  priority: number;
  /** The `ts` up to which the user has read. Only `conversations.info` gives it, and the tabs. */
  lastRead: string | undefined;
  /** The canvases and lists at its top. */
  tabs: readonly { type: string; label: string; fileId: string }[];
}

export const CONVERSATION_ID = /^[CDG][A-Z0-9]{8,20}$/;

export function conversationInfo(channel: SlackChannel, member?: true): ConversationInfo {
  const isDm = channel.is_im || channel.id.startsWith("D");
  return {
    id: channel.id,
    kind: isDm ? "im" : channel.is_mpim ? "mpim" : "channel",
    name: isDm ? "" : oneLine(channel.name ?? channel.id),
    // A search result gives the person's id as the name.
    user: isDm ? (channel.user ?? PERSON_ID.exec(channel.name ?? "")?.[0]) : undefined,
    about: channel.topic?.value || channel.purpose?.value || "",
    private: !!channel.is_private,
    archived: !!channel.is_archived,
    external: !!(channel.is_ext_shared || channel.is_pending_ext_shared),
    member: member ?? channel.is_member ?? !!channel.is_im,
    priority: channel.priority ?? 0,
    lastRead: channel.last_read || undefined,
    tabs: tabsOf(channel),
  };
}

function tabsOf({ properties: { canvas, tabs = [] } = {} }: SlackChannel): ConversationInfo["tabs"] {
  const files = tabs.flatMap(({ type = "file", label = "", data }) =>
    data?.file_id ? { type, label, fileId: data.file_id } : [],
  );
  const fileId = canvas?.file_id;
  if (!fileId || files.some((tab) => tab.fileId === fileId)) return files;
  return [{ type: "canvas", label: "", fileId }, ...files];
}
