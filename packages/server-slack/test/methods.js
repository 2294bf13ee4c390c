// Slack's Web API methods as its reference describes them. Each gets the arguments and the caller.
import { TEAM } from "./workspace.js";

export class Refused extends Error {
  constructor(error, extra) {
    super(error);
    this.body = { ok: false, error, ...extra };
  }
}

const refuse = (error, extra) => {
  throw new Refused(error, extra);
};
const kindOf = (channel) =>
  channel.is_im ? "im" : channel.is_mpim ? "mpim" : channel.is_private ? "groups" : "channels";
const KINDS = { public_channel: "channels", private_channel: "groups", im: "im", mpim: "mpim" };
const micros = (ts) => (String(ts).includes(".") ? Number(String(ts).replace(".", "")) : Number(ts) * 1e6);
/** Search counts days in the user's time zone. */
const calendarDay = new Intl.DateTimeFormat("sv", { timeZone: "Europe/Berlin" });

export function methodsOf(slack, { user: caller, role }) {
  const need = (scope) => slack.scopes[role].includes(scope) || refuse("missing_scope", { needed: scope });
  const isMember = (channel) => channel.members.includes(caller.id);
  const canSee = (channel) => kindOf(channel) === "channels" || isMember(channel);
  const channelOf = (id) =>
    slack.channels.find((item) => item.id === id && canSee(item)) ?? refuse("channel_not_found");
  const userOf = (id) => slack.users.find((user) => user.id === id) ?? refuse("user_not_found");
  const messageOf = (channel, ts, error = "message_not_found") =>
    slack.messages.get(channelOf(channel).id).find((message) => message.ts === ts) ?? refuse(error);
  const showFile = (file) => ({ url_private: `${slack.origin}/files-pri/${TEAM}-${file.id}/file`, ...file });

  function showChannel({ members, ...channel }) {
    if (channel.is_im) return { ...channel, user: members.find((id) => id !== caller.id) ?? caller.id };
    return { ...channel, is_member: members.includes(caller.id), num_members: members.length };
  }

  function paged(items, { cursor, limit = 100 }, most = 1000) {
    const [, start = 0, wasEmpty] = /^at(\d+)(e?)$/.exec(atob(cursor ?? "")) ?? [];
    if (slack.emptyPages && !wasEmpty)
      return [[], { response_metadata: { next_cursor: btoa(`at${start}e`) } }];
    const end = Number(start) + Math.min(Number(limit) || 100, most, slack.pageSize);
    const has_more = end < items.length;
    return [
      items.slice(Number(start), end),
      { has_more, response_metadata: { next_cursor: has_more ? btoa(`at${end}`) : "" } },
    ];
  }

  function listChannels(args, wanted) {
    const kinds = (args.types ?? "public_channel").split(",").map((type) => KINDS[type]);
    for (const kind of kinds) need(`${kind}:read`);
    const all = slack.channels.filter((channel) => kinds.includes(kindOf(channel)) && wanted(channel));
    const [channels, rest] = paged(
      args.exclude_archived === "true" ? all.filter((item) => !item.is_archived) : all,
      args,
    );
    return { channels: channels.map(showChannel), ...rest };
  }

  function readable(id) {
    const channel = channelOf(id);
    need(`${kindOf(channel)}:history`);
    if (role === "bot" && !isMember(channel)) refuse("not_in_channel");
    return slack.messages.get(id);
  }

  function within({ oldest = 0, latest = 9e9, inclusive }) {
    const margin = /^(?:true|1)$/.test(inclusive) ? 1 : 0;
    const [low, high] = [micros(oldest) - margin, micros(latest || 9e9) + margin];
    return ({ ts }) => micros(ts) > low && micros(ts) < high;
  }

  /** Starts at the newest, unless `oldest` is given without `latest`. Each page is oldest first. */
  function pagedInTime(messages, args, most) {
    const wanted = messages.filter(within(args));
    if (args.oldest && !args.latest) return paged(wanted, args, most);
    const [page, rest] = paged(wanted.reverse(), args, most);
    return [page.reverse(), rest];
  }

  function showMessages(page, all) {
    const threads = new Map(page.filter(({ ts, thread_ts }) => ts === thread_ts).map(({ ts }) => [ts, []]));
    for (const message of all)
      if (message.thread_ts !== message.ts) threads.get(message.thread_ts)?.push(message);
    return page.map((message) => {
      const replies = threads.get(message.ts);
      if (!replies?.length) return message;
      const reply_users = [...new Set(replies.map(({ user }) => user))].slice(0, 5);
      return { ...message, reply_count: replies.length, latest_reply: replies.at(-1).ts, reply_users };
    });
  }

  function writable(id, scope) {
    need(scope);
    const channel = channelOf(id);
    if (!isMember(channel)) refuse("not_in_channel");
    return channel.is_archived ? refuse("is_archived") : channel;
  }

  function contentOf({ text, blocks: json }) {
    const blocks = json && JSON.parse(json);
    if (!text && !blocks?.length) refuse("no_text");
    if (json?.length > 13_000) refuse("msg_blocks_too_long");
    const tables = blocks?.filter(({ type }) => type === "table") ?? [];
    const isEmpty = /"text":""|"elements":\[\]/.test(json);
    const inCells = tables[0]?.rows.flat().reduce((sum, { text = "" }) => sum + text.length, 0);
    if (inCells > 10_000) refuse("invalid_blocks");
    if (blocks?.length > 50 || tables.length > 1 || tables[0]?.rows.length > 100 || isEmpty)
      refuse("invalid_blocks");
    return { text, blocks };
  }

  function search(hits, { count = 20, page = 1 }) {
    if (role !== "user") refuse("not_allowed_token_type");
    need("search:read");
    const paging = { count: +count, total: hits.length, page: +page, pages: Math.ceil(hits.length / count) };
    const pagination = { total_count: hits.length, page: +page, page_count: paging.pages, per_page: +count };
    return { matches: hits.slice((page - 1) * count, page * count), total: hits.length, paging, pagination };
  }

  /** Tests a message against one word or modifier of a query. */
  function matchesTerm(term, message, channel) {
    const [, name, value] = /^(from|to|with|in|is|after|before|threads):(.+)$/.exec(term) ?? [];
    const userIn = (text) =>
      text === "me"
        ? caller.id
        : slack.users.find(({ id, name }) => [`<@${id}>`, `@${name}`, name].includes(text))?.id;
    const day = () => calendarDay.format(message.ts * 1000);
    switch (name) {
      case "from":
        return message.user === userIn(value);
      case "to":
        return !!channel.is_im && channel.members.includes(userIn(value)) && message.user !== userIn(value);
      case "with":
        return kindOf(channel).endsWith("im") && channel.members.includes(userIn(value));
      case "in":
        return value.replace("#", "") === channel.name;
      case "is":
      case "threads":
        return value === "dm" ? kindOf(channel).endsWith("im") : !!message.thread_ts;
      case "after":
        return day() > value;
      case "before":
        return day() < value;
      default:
        return (message.text ?? "").toLowerCase().includes(term.toLowerCase().replace(/(?<=^<.*)>$/, ""));
    }
  }

  function findMessages({ query, sort }) {
    if (slack.emptySearches?.test(query)) return [];
    const terms = query.trim().split(/\s+/);
    const hits = slack.channels.filter(canSee).flatMap((channel) =>
      slack.messages
        .get(channel.id)
        .filter((message) => terms.every((term) => matchesTerm(term, message, channel)))
        .filter(({ ts }, index, all) => !slack.mergesMatches || index === 0 || ts - all[index - 1].ts > 60)
        .map((message) => ({ message, channel })),
    );
    return sort === "timestamp" ? hits.sort((a, b) => micros(b.message.ts) - micros(a.message.ts)) : hits;
  }

  const findFiles = ({ query }) =>
    slack.files.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase()));

  function searchContext(args) {
    need("search:read.public");
    const kinds = args.channel_types.split(",").map((type) => KINDS[type]);
    const isFiles = args.content_types === "files";
    const all = isFiles
      ? findFiles(args).map(({ id, title }) => ({ file_id: id, title }))
      : findMessages(args)
          .filter(({ channel }) => kinds.includes(kindOf(channel)))
          .map(({ message, channel }) => ({
            author_user_id: message.user,
            channel_id: channel.id,
            channel_name: channel.name ?? "",
            message_ts: message.ts,
            content: message.text,
            permalink: slack.link(channel, message),
          }));
    const [items, rest] = paged(all, args, 20);
    return { results: { [isFiles ? "files" : "messages"]: items }, ...rest };
  }

  function channelInfo({ channel: id }) {
    const channel = channelOf(id);
    need(`${kindOf(channel)}:read`);
    if (role !== "user" || !isMember(channel)) return { channel: showChannel(channel) };
    const last_read = slack.lastRead.get(id) ?? "0000000000.000000";
    const unread = slack.messages.get(id).filter(({ ts, user }) => ts > last_read && user !== caller.id);
    const counts = channel.is_im && { unread_count: unread.length, unread_count_display: unread.length };
    return { channel: { ...showChannel(channel), last_read, ...counts } };
  }

  function searchMessages(args) {
    const found = search(findMessages(args), args);
    const matches = found.matches.map(({ message: { thread_ts, ...message }, channel }) => {
      const { id, name = showChannel(channel).user, is_im, is_mpim, is_private, is_ext_shared } = channel;
      return {
        ...message,
        username: slack.users.find(({ id }) => id === message.user)?.name,
        channel: { id, name, is_im, is_mpim, is_private, is_ext_shared },
        permalink: slack.link(channel, { ...message, thread_ts }),
      };
    });
    return { query: args.query, messages: { ...found, matches } };
  }

  function react({ channel, timestamp, name }, isAdding) {
    writable(channel, "reactions:write");
    if (name.startsWith("no_such")) refuse("invalid_name");
    const message = messageOf(channel, timestamp);
    const isOurs = (reaction) => reaction.name === name && reaction.users.includes(caller.id);
    const reactions = message.reactions ?? [];
    if (reactions.some(isOurs) === isAdding) refuse(isAdding ? "already_reacted" : "no_reaction");
    message.reactions = isAdding
      ? [...reactions, { name, count: 1, users: [caller.id] }]
      : reactions.filter((item) => !isOurs(item));
  }

  return {
    "auth.test": () => ({
      url: "https://acme.slack.com/",
      team: "Acme",
      team_id: TEAM,
      user: caller.name,
      user_id: caller.id,
      bot_id: caller.bot_id,
    }),
    "users.conversations": (args) => {
      const { channels, ...rest } = listChannels(args, isMember);
      return { channels: channels.map(({ is_member, num_members, ...channel }) => channel), ...rest };
    },
    "conversations.list": (args) => listChannels(args, canSee),
    "conversations.info": channelInfo,
    "conversations.mark": ({ channel, ts }) => {
      writable(channel, `${kindOf(channelOf(channel))}:write`);
      slack.lastRead.set(channel, messageOf(channel, ts, "invalid_timestamp").ts);
    },
    "conversations.members": (args) => {
      const [members, rest] = paged(channelOf(args.channel).members, args);
      return { members, ...rest };
    },
    "conversations.history": (args) => {
      const all = readable(args.channel);
      const top = all.filter(
        ({ ts, thread_ts = ts, subtype }) => ts === thread_ts || subtype === "thread_broadcast",
      );
      const [page, rest] = pagedInTime(top, args, 999);
      return { messages: showMessages(page.reverse(), all), ...rest };
    },
    "conversations.replies": (args) => {
      const all = readable(args.channel);
      const first = messageOf(args.channel, args.ts, "thread_not_found");
      const replies = all.filter((message) => message.thread_ts === args.ts && message !== first);
      const [page, rest] = slack.threadsLikeHistory
        ? pagedInTime(replies, args)
        : paged(replies.filter(within(args)), args);
      return { messages: [...showMessages([first], all), ...page], ...rest };
    },
    "conversations.open": ({ users }) => {
      need("im:write");
      const open = slack.channels.find(
        (item) => item.is_im && isMember(item) && showChannel(item).user === users,
      );
      return { channel: { id: (open ?? slack.addDm(userOf(users), caller)).id } };
    },
    "users.info": ({ user, users }) =>
      need("users:read") && (users ? { users: users.split(",").map(userOf) } : { user: userOf(user) }),
    "bots.info": ({ bot }) => need("users:read") && { bot: { id: bot, name: "incoming-webhook" } },
    "users.list": (args) => {
      need("users:read");
      const [members, rest] = paged(
        slack.users.filter(({ team_id }) => team_id === TEAM),
        args,
      );
      return { members, ...rest };
    },
    "users.lookupByEmail": ({ email }) =>
      need("users:read.email") && {
        user: slack.users.find(({ profile }) => profile.email === email) ?? refuse("users_not_found"),
      },
    "usergroups.list": ({ include_users }) =>
      need("usergroups:read") && {
        usergroups: slack.groups.map(({ users, ...group }) =>
          include_users === "true" ? { ...group, users } : group,
        ),
      },
    "usergroups.users.list": ({ usergroup }) =>
      need("usergroups:read") && { users: slack.groups.find(({ id }) => id === usergroup).users },
    "bookmarks.list": ({ channel_id }) =>
      need("bookmarks:read") && {
        bookmarks: slack.bookmarks.filter((item) => item.channel_id === channel_id),
      },
    "pins.list": ({ channel }) => {
      need("pins:read");
      const pinned = slack.messages.get(channelOf(channel).id).filter(({ pinned_to }) => pinned_to);
      return { items: pinned.map((message) => ({ type: "message", channel, message })) };
    },
    "slackLists.items.list": (args) => {
      need("lists:read");
      const [items, rest] = paged(slack.files.find(({ id }) => id === args.list_id).items, args);
      return { items, ...rest };
    },
    "assistant.search.context": searchContext,
    "search.messages": searchMessages,
    "search.all": searchMessages,
    "search.files": (args) => ({ files: search(findFiles(args).map(showFile), args) }),
    "files.info": ({ file }) =>
      need("files:read") && {
        file: showFile(slack.files.find(({ id }) => id === file) ?? refuse("file_not_found")),
      },
    "files.getUploadURLExternal": ({ filename, length }) => {
      need("files:write");
      const { id } = slack.addFile(filename, "", undefined, { size: Number(length), user: caller.id });
      return { file_id: id, upload_url: `${slack.origin}/upload/v1/${id}` };
    },
    "files.completeUploadExternal": ({ files, channel_id, thread_ts, initial_comment = "" }) => {
      const channel = writable(channel_id, "files:write");
      const shared = JSON.parse(files).map(({ id }) => slack.files.find((file) => file.id === id));
      if (shared.some((file) => file?.bytes.length !== file?.size)) refuse("file_not_found");
      for (const file of shared) file.channels.push(channel.id);
      slack.say(channel, caller, initial_comment, {
        files: shared,
        parent: thread_ts && messageOf(channel_id, thread_ts),
      });
      return { files: shared };
    },
    "chat.postMessage": (args) => {
      const channel = writable(args.channel, "chat:write");
      const { text, blocks } = contentOf(args);
      const parent = args.thread_ts && messageOf(channel.id, args.thread_ts);
      if (parent?.thread_ts && parent.thread_ts !== parent.ts) refuse("cannot_reply_to_message");
      const message = slack.say(channel, caller, text, { blocks, parent, bot_id: caller.bot_id });
      return { channel: channel.id, ts: message.ts, message };
    },
    "chat.scheduleMessage": (args) => {
      const { id: channel_id } = writable(args.channel, "chat:write");
      const [post_at, now] = [Number(args.post_at), Math.floor(Date.now() / 1000)];
      if (post_at < now) refuse("time_in_past");
      if (post_at > now + 120 * 86_400) refuse("time_too_far");
      const id = slack.id("Q");
      slack.scheduled.push({ id, channel_id, post_at, date_created: now, text: contentOf(args).text, role });
      return { channel: channel_id, scheduled_message_id: id, post_at };
    },
    "chat.scheduledMessages.list": (args) => {
      const [scheduled_messages, rest] = paged(
        slack.scheduled.filter((item) => item.role === role),
        args,
      );
      return { scheduled_messages, ...rest };
    },
    "chat.deleteScheduledMessage": ({ channel, scheduled_message_id: id }) => {
      writable(channel, "chat:write");
      const index = slack.scheduled.findIndex((item) => item.id === id && item.role === role);
      if (index < 0) refuse("invalid_scheduled_message_id");
      slack.scheduled.splice(index, 1);
    },
    "chat.update": (args) => {
      writable(args.channel, "chat:write");
      const message = messageOf(args.channel, args.ts);
      if (message.user !== caller.id) refuse("cant_update_message");
      if (args.text?.length > 4000) refuse("msg_too_long");
      Object.assign(message, contentOf(args), { edited: { user: caller.id } });
      return { channel: args.channel, ts: args.ts };
    },
    // The user is an admin, who may delete anyone's.
    "chat.delete": ({ channel, ts }) => {
      writable(channel, "chat:write");
      const message = messageOf(channel, ts);
      if (role === "bot" && message.user !== caller.id) refuse("cant_delete_message");
      slack.messages.set(
        channel,
        slack.messages.get(channel).filter((other) => other !== message),
      );
      return { channel, ts };
    },
    "reactions.add": (args) => react(args, true),
    "reactions.remove": (args) => react(args, false),
  };
}
