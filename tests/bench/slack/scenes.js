// Synthetic workspaces, the same on every run.
import { FakeSlack } from "../../../packages/server-slack/test/fake.js";
import { richText } from "../../../packages/server-slack/test/workspace.js";

const FIRST = ["Ana", "Ben", "Chen", "Dara", "Elif", "Femi", "Gus", "Hana", "Ivan", "Jo", "Kofi", "Lena"];
const LAST = ["Silva", "Novak", "Wei", "Okoye", "Demir", "Larsen", "Patel", "Rossi", "Sato", "Meyer", "Diaz"];
const SENTENCES = [
  "The canary looks healthy, so I am moving on to the second region.",
  "Can someone check why the migration is still waiting for a lock?",
  "Error rates went back to normal after the restart.",
  "I will write this up after lunch.",
  "We should hold the release until the payment tests pass again.",
  "That was the cache, not the database.",
  "Thanks, merging now.",
];

export function workspace({ people = 12, channels = 5 } = {}) {
  const slack = new FakeSlack();
  for (let n = 0; n < people; n++) {
    const [first, last] = [FIRST[n % FIRST.length], LAST[n % LAST.length]];
    slack.addUser(`${first}.${last}${n}`.toLowerCase(), `${first} ${last}`, {
      profile: { title: "Engineer" },
    });
  }
  slack.addUser("zmueller", "Zoë Müller");
  for (let n = 0; n < channels; n++) {
    slack.addChannel(`team-${n}`, {
      topic: { value: `Work of team ${n}` },
      ...(n % 25 > 4 && { members: [] }),
    });
  }
  return slack;
}

/** A day's talk: for each thread, its parent, five replies and four other messages. Each names a ticket. */
export function conversation(slack, name, { threads, sentences, word = name }) {
  const channel = slack.addChannel(name);
  const facts = [];
  const say = (parent) => {
    const n = facts.length;
    const prose = Array.from({ length: sentences }, (_, at) => SENTENCES[(n + at) % SENTENCES.length]).join(
      " ",
    );
    facts.push(`OPS-${1000 + n}`);
    const text = `${facts[n]} ${prose}${n % 7 === 0 ? ` ${word}` : ""}`;
    const reactions = n % 9 === 0 ? [{ name: "eyes", count: 2, users: [] }] : undefined;
    const ago = 600 - (n * 59) / threads;
    return slack.say(channel, slack.users[2 + (n % 8)], text, {
      ago,
      parent,
      reactions,
      blocks: richText({ type: "text", text }),
    });
  };
  const parents = Array.from({ length: threads }, () => {
    const parent = say();
    for (let n = 0; n < 9; n++) say(n < 5 ? parent : undefined);
    return parent;
  });
  return { channel, parents, facts, word, hits: facts.filter((_, n) => n % 7 === 0) };
}

export function thread(slack, name, replies) {
  const channel = slack.addChannel(name);
  const facts = Array.from({ length: replies + 1 }, (_, n) => `INC-${1000 + n}`);
  let parent;
  for (const [n, fact] of facts.entries()) {
    const message = slack.say(channel, slack.users[2 + (n % 8)], `${fact} ${SENTENCES[n % 7]}`, {
      ago: 600 - n,
      parent,
    });
    parent ??= message;
  }
  return { channel, parent, facts };
}

export function log(slack, channel, lines) {
  const line = (n) =>
    n === lines - 9 ? "ERROR disk full on db-3" : `INFO worker ${n % 16} finished job ${n} in ${n % 977} ms`;
  return slack.addFile("build.log", Array.from({ length: lines }, (_, n) => line(n)).join("\n"), channel);
}

export const report = (items) =>
  Array.from({ length: items }, (_, n) => `- **Step ${n}**: ${SENTENCES[n % 7]}`).join("\n");

/** A person in 150 conversations, with news in 12: five DMs, a group DM, three mentions, a thread and two channels. */
export function inboxScene() {
  const slack = workspace({ people: 200, channels: 0 });
  const [me, people] = [slack.me, slack.users.slice(2)];
  const dms = people.slice(0, 45).map((person) => slack.addDm(person));
  const groupDms = Array.from({ length: 5 }, (_, n) =>
    slack.addChannel(`mpdm-sam--${people[n].name}--${people[n + 1].name}-1`, { is_mpim: true }),
  );
  const channels = Array.from({ length: 100 }, (_, n) => slack.addChannel(`team-${n}`));
  const all = [...dms, ...groupDms, ...channels];
  let serial = 0;
  const say = (place, person, ago, { prefix = "", parent } = {}) => {
    const fact = `OPS-${1000 + serial++}`;
    return {
      fact,
      message: slack.say(place, person, `${prefix}${fact} ${SENTENCES[serial % 7]}`, { ago, parent }),
    };
  };
  for (const [n, place] of all.entries()) {
    for (const days of [9, 8, 7, 6])
      say(place, days % 2 ? me : people[n < dms.length ? n : n % 9], days * 1440);
  }
  const { message: myPost } = say(channels[73], me, 5 * 1440);
  slack.markRead(...all);

  const group = slack.addGroup("oncall", [me, people[0]]);
  const busy = [10, 31, 52, 73, 84, 95].map((n) => channels[n]);
  for (const channel of busy) for (let n = 0; n < 8; n++) say(channel, people[(n % 3) * 9], 600 - n * 50);
  const news = [
    ...[0, 9, 18, 27, 36].flatMap((n) => [200, 199.5].map((ago) => say(dms[n], people[n], ago + n))),
    ...[90, 80].map((ago) => say(groupDms[0], people[0], ago)),
    say(busy[0], people[9], 420, { prefix: `<@${me.id}> ` }),
    say(busy[1], people[40], 320, { prefix: `<@${me.id}> ` }),
    say(busy[2], people[41], 270, { prefix: `<!subteam^${group.id}> ` }),
    ...[70, 60].map((ago) => say(busy[3], people[18], ago, { parent: myPost })),
  ];
  const facts = [...news.map(({ fact }) => fact), ...busy.map(({ name }) => name)];
  const withNews = all.filter(({ id }) => slack.messages.get(id).at(-1).ts > slack.lastRead.get(id));
  return { slack, facts, group, withNews, myThread: { channel_id: busy[3].id, thread_ts: myPost.ts } };
}
