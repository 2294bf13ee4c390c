// The parts of Slack's responses that are read. Slack leaves out whatever does not apply.

/** A block, an element or a text object. Slack adds kinds often, so fields are checked where they are used. */
export type Node = { readonly type?: string; readonly [field: string]: unknown };

export interface SlackFile {
  id?: string;
  name?: string;
  title?: string;
  mimetype?: string;
  mode?: string;
  size?: number;
  user?: string;
  created?: number;
  updated?: number;
  is_external?: boolean;
  url_private?: string;
  transcription?: { preview?: { content?: string } };
  /** The address of a clip's transcript. */
  vtt?: string;
  /** The first lines of a snippet. */
  preview?: string;
  from?: { name?: string; address?: string }[];
  preview_plain_text?: string;
  list_metadata?: { schema?: ListColumn[] };
  channels?: string[];
  groups?: string[];
  ims?: string[];
  shares?: Record<string, Record<string, unknown>>;
}

export interface ListColumn {
  id?: string;
  key?: string;
  name?: string;
  type?: string;
  options?: { choices?: { value?: string; label?: string }[] };
}

export interface Message {
  ts: string;
  subtype?: string;
  text?: string;
  user?: string;
  username?: string;
  user_team?: string;
  user_profile?: { real_name?: string; display_name?: string };
  bot_id?: string;
  bot_profile?: { name?: string };
  thread_ts?: string;
  reply_count?: number;
  reply_users?: string[];
  latest_reply?: string;
  /** On a thread's parent: whether the user follows it, and how far they have read it. */
  subscribed?: boolean;
  last_read?: string;
  /** A huddle. */
  room?: { participant_history?: string[]; date_start?: number; date_end?: number };
  app_id?: string;
  edited?: object;
  pinned_to?: string[];
  blocks?: Node[];
  attachments?: Node[];
  files?: SlackFile[];
  reactions?: { name?: string; count?: number; users?: string[] }[];
}

export interface SlackChannel {
  id: string;
  name?: string;
  user?: string;
  is_im?: boolean;
  is_mpim?: boolean;
  is_private?: boolean;
  is_member?: boolean;
  is_archived?: boolean;
  is_ext_shared?: boolean;
  is_pending_ext_shared?: boolean;
  priority?: number;
  last_read?: string;
  properties?: {
    canvas?: { file_id?: string };
    tabs?: { type?: string; label?: string; data?: { file_id?: string } }[];
  };
  topic?: { value?: string };
  purpose?: { value?: string };
}

export interface SlackUser {
  id: string;
  name?: string;
  real_name?: string;
  team_id?: string;
  tz?: string;
  deleted?: boolean;
  is_bot?: boolean;
  is_stranger?: boolean;
  enterprise_user?: { enterprise_id?: string };
  profile?: { real_name?: string; display_name?: string; title?: string; status_text?: string };
}

export interface Paged {
  response_metadata?: { next_cursor?: string; scopes?: string[] };
}

export interface Messages extends Paged {
  messages?: Message[];
  /** The workspace's plan hides older messages. */
  is_limited?: boolean;
}

export interface Identity {
  user_id: string;
  user: string;
  team: string;
  team_id: string;
  url: string;
  bot_id?: string;
  enterprise_id?: string;
  /** Unknown if a proxy dropped the header. */
  scopes: readonly string[] | undefined;
}
