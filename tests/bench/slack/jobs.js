// Each job as a well-informed model would do it on either server. A job returns the replies that it took.
import { conversation, log, report, thread } from "./scenes.js";

const texts = (replies) => replies.map(({ text }) => text);
const one = (name, args) => async (session) => [(await session.call(name, args)).text];
const all = (name, args) => async (session) => texts(await session.pages(name, args));
const resource = (uri) => async (session) => [(await session.read(uri)).text];

export const ourCatchUp = ({ channel }) => all("slack_read", { targets: [`#${channel.name}`], since: "24h" });

/** The peer pages by a cursor in the last column of its last row. */
async function peerPages(session, name, args) {
  const replies = [];
  for (let cursor; ; ) {
    const { text } = await session.call(name, cursor ? { ...args, limit: undefined, cursor } : args);
    replies.push(text);
    cursor = /,([\w+/=]{4,})\n$/.exec(text)?.[1];
    if (!cursor || cursor === "Cursor") return replies;
  }
}

/** All at once, which is the best that a model can do. */
export const peerThreads =
  ({ channel, parents }) =>
  async (session) => {
    const threads = parents.map(({ ts }) =>
      peerPages(session, "conversations_replies", { channel_id: channel.id, thread_ts: ts }),
    );
    return (await Promise.all(threads)).flat();
  };

const peerCatchUp = (talk) => async (session) => [
  ...(await peerPages(session, "conversations_history", { channel_id: talk.channel.id, limit: "2d" })),
  ...(await peerThreads(talk)(session)),
];

export function jobsFor(slack, size, scale) {
  const threads = Math.max(1, Math.round(9 * scale));
  const short = conversation(slack, `short-${size}`, { threads, sentences: 1, word: `rollback${size}` });
  const long = conversation(slack, `long-${size}`, { threads, sentences: 10 });
  const incident = thread(slack, `incident-${size}`, Math.ceil(10 * scale));
  const file = log(slack, short.channel, 500 * scale);
  const scratch = slack.addChannel(`scratch-${size}`);
  const text = report(Math.ceil(6 * scale));
  const mine = () => slack.say(scratch, slack.me, text);
  const onNew = (name, argsOf) => (session) => one(name, argsOf(mine()))(session);
  const link = (message) => slack.link(scratch, message);
  const { channel, parent } = incident;
  return [
    {
      job: "catch up, short messages",
      facts: short.facts,
      ours: ourCatchUp(short),
      peer: peerCatchUp(short),
    },
    { job: "catch up, long messages", facts: long.facts, ours: ourCatchUp(long), peer: peerCatchUp(long) },
    {
      job: "thread from a permalink",
      facts: incident.facts,
      ours: all("slack_read", { targets: [slack.link(channel, parent)] }),
      peer: (session) =>
        peerPages(session, "conversations_replies", { channel_id: channel.id, thread_ts: parent.ts }),
    },
    {
      job: "search, first page",
      facts: short.hits.slice(0, 20),
      ours: one("slack_search", { query: short.word }),
      peer: one("conversations_search_messages", { search_query: short.word }),
    },
    {
      job: "find a person",
      facts: ["zmueller"],
      ours: one("slack_find", { query: "@Müller" }),
      peer: one("users_search", { query: "Müller" }),
    },
    {
      job: "my channels",
      facts: [scratch.name],
      ours: all("slack_find", {}),
      peer: one("channels_me", { limit: 999 }),
    },
    {
      job: "the error in a log",
      facts: ["disk full on db-3"],
      ours: one("slack_get_file", { file: file.id, pattern: "error" }),
      peer: one("attachment_get_data", { file_id: file.id }),
    },
    {
      job: "post",
      facts: [/posted/i],
      ours: one("slack_post", { to: `#${scratch.name}`, text }),
      peer: one("conversations_add_message", { channel_id: scratch.id, text }),
    },
    {
      job: "react",
      facts: [/added :eyes:/i],
      ours: onNew("slack_react", (message) => ({ message: link(message), emoji: "eyes" })),
      peer: onNew("reactions_add", ({ ts }) => ({ channel_id: scratch.id, timestamp: ts, emoji: "eyes" })),
    },
    {
      job: "edit",
      facts: ["Edited"],
      ours: onNew("slack_edit", (message) => ({ message: link(message), text: "Fixed" })),
    },
    {
      job: "delete",
      facts: ["Deleted"],
      ours: onNew("slack_delete", (message) => ({ message: link(message) })),
    },
    { job: "resource: channels", facts: [scratch.name], ours: resource("slack://channels") },
    {
      job: "resource: channel",
      facts: short.facts.slice(-10),
      ours: resource(`slack://channel/${short.channel.name}`),
    },
    {
      job: "resource: thread",
      facts: incident.facts,
      ours: resource(`slack://thread/${channel.name}/${parent.ts}`),
    },
  ];
}
