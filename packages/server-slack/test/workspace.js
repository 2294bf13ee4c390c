// The state of a fake Slack workspace, and ways to fill it.
import { readFileSync } from "node:fs";

export const TEAM = "T0ACME00001";
export const TOKENS = { user: "xoxp-fake-user", bot: "xoxb-fake-bot" };

export const manifestScopes = (name) =>
  JSON.parse(readFileSync(new URL(`../manifests/${name}.json`, import.meta.url), "utf8")).oauth_config.scopes;

export const richText = (...elements) => [
  { type: "rich_text", elements: [{ type: "rich_text_section", elements }] },
];

export class Workspace {
  users = [];
  channels = [];
  groups = [];
  files = [];
  scheduled = [];
  bookmarks = [];
  /** The `ts` up to which the user has read each conversation, by its id. */
  lastRead = new Map();
  /** Every message of each conversation by its id, replies included, oldest first. */
  messages = new Map();
  scopes = manifestScopes("read-write");
  #serial = 0;

  constructor() {
    this.me = this.addUser("sam", "Sam Okafor", { tz: "Europe/Berlin" });
    this.bot = this.addUser("ferrule", "Ferrule", { is_bot: true, bot_id: "B0FERRULE01" });
  }

  /** Scattered like Slack's own, so that they cost as many tokens. */
  id(prefix) {
    const scattered = (++this.#serial * 2654435761) % 36 ** 8;
    return `${prefix}0${(scattered + 36 ** 8).toString(36).toUpperCase()}`;
  }

  addUser(name, realName, { profile, ...extra } = {}) {
    const user = {
      id: this.id("U"),
      team_id: TEAM,
      name,
      real_name: realName,
      tz: "America/New_York",
      profile: { real_name: realName, display_name: "", email: `${name}@acme.example`, ...profile },
      ...extra,
    };
    this.users.push(user);
    return user;
  }

  addChannel(name, extra = {}) {
    const members = [this.me.id, this.bot.id];
    const channel = { id: this.id("C"), name, name_normalized: name, is_channel: true, members, ...extra };
    this.channels.push(channel);
    this.messages.set(channel.id, []);
    return channel;
  }

  addDm(user, owner = this.me) {
    const members = [owner.id, user.id];
    return this.addChannel(undefined, { id: this.id("D"), is_channel: false, is_im: true, members });
  }

  /** `ago` is in minutes. */
  say(channel, user, text, { ago = 0, parent, ...extra } = {}) {
    const seconds = Math.floor(Date.now() / 1000 - ago * 60);
    const ts = `${seconds}.${String(100_000 + ((++this.#serial * 37) % 900_000))}`;
    const message = { type: "message", user: user?.id, text, ts, ...extra };
    if (parent) message.thread_ts = parent.thread_ts = parent.ts;
    const all = this.messages.get(channel.id);
    all.splice(all.findLastIndex((other) => other.ts < message.ts) + 1, 0, message);
    return message;
  }

  /** Moves the user's read position to the end of these conversations. */
  markRead(...channels) {
    for (const { id } of channels) this.lastRead.set(id, this.messages.get(id).at(-1)?.ts);
  }

  addGroup(handle, users) {
    const group = {
      id: this.id("S"),
      handle,
      name: handle,
      user_count: users.length,
      users: users.map(({ id }) => id),
    };
    this.groups.push(group);
    return group;
  }

  addFile(name, content, channel, extra = {}) {
    const bytes = Buffer.from(content);
    const file = {
      id: this.id("F"),
      name,
      title: name,
      mode: "hosted",
      mimetype: "text/plain",
      size: bytes.length,
      user: this.me.id,
      created: Math.floor(Date.now() / 1000),
      channels: channel ? [channel.id] : [],
      ...extra,
    };
    this.files.push(Object.defineProperty(file, "bytes", { value: bytes, writable: true }));
    return file;
  }

  link(channel, { ts, thread_ts }) {
    const thread = thread_ts ? `?thread_ts=${thread_ts}&cid=${channel.id}` : "";
    return `https://acme.slack.com/archives/${channel.id}/p${ts.replace(".", "")}${thread}`;
  }
}
