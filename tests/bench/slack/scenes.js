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
