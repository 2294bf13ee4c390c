// Connects a real client to the server, and the server's real Slack client to a fake through msw.
import { connect } from "@ferrule/core/testing";
import { http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, beforeAll, beforeEach, onTestFinished } from "vitest";
import server from "../src/server.ts";
import { FakeSlack } from "./fake.js";
import { TOKENS } from "./workspace.js";

export const network = setupServer();

/** A new one for each test, with two people and a channel. */
export let slack;
export let ana;
export let zoe;
export let deploys;

beforeAll(() => network.listen({ onUnhandledRequest: "error" }));
afterAll(() => network.close());
beforeEach(() => {
  const fake = new FakeSlack();
  slack = fake;
  ana = slack.addUser("ana", "Ana Silva", { profile: { title: "Site reliability" } });
  zoe = slack.addUser("zmueller", "Zoë Müller");
  deploys = slack.addChannel("eng-deploys", { topic: { value: "Releases and rollbacks" } });
  network.resetHandlers(http.all(`${fake.origin}/*`, ({ request }) => fake.handle(request)));
});

export function environment(roles = ["user"]) {
  const tokens = roles.map((role) => [`SLACK_${role.toUpperCase()}_TOKEN`, TOKENS[role]]);
  return { SLACK_API_URL: `${slack.origin}/api/`, TZ: "UTC", ...Object.fromEntries(tokens) };
}

export async function start({ roles, env, ...options } = {}) {
  const session = await connect(server, { ...options, env: { ...environment(roles), ...env } });
  onTestFinished(() => session.close());
  const text = async (name, args) => (await session.call(`slack_${name}`, args)).text;
  return { ...session, text };
}

/** The ref on the row above a message's first words. */
export function refAbove(reply, words) {
  const lines = reply.split("\n");
  return /\S*\d{16}/.exec(lines[lines.findIndex((line) => line.startsWith(`> ${words}`)) - 1])[0];
}

/** The messages that a reply quotes, in order. */
export const quoted = (reply) =>
  reply.split("\n").flatMap((line) => (line.startsWith("> ") ? line.slice(2) : []));
