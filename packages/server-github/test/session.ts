import { connect } from "@ferrule/core/testing";
import { http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import server from "../src/server.ts";
import { fakeGitHub } from "./fake.js";
import { account } from "./fixtures.js";
import { checked } from "./spec/index.js";

export const API = "http://127.0.0.1:9";
export const TOKEN = "test-token-value";

// One handler takes every request, so none reaches a network.
let answer = fakeGitHub({}).answer;
const problems = [];
const network = setupServer(http.all("*", ({ request }) => answer(request)));
beforeAll(() => network.listen({ onUnhandledRequest: "error" }));
afterAll(() => network.close());

afterEach(() => expect([...new Set(problems.splice(0))], "breaks GitHub's specification").toEqual([]));

/** `chance` picks optional fields to set to null. */
export function intercept(routes, chance?) {
  const github = fakeGitHub({ ...account(), ...routes });
  answer = checked(github.answer, problems, { chance });
  return github;
}

/** A client of the server, which may write to the private repository octo/site, and the GitHub behind it. */
export async function start(
  routes = {},
  { settings = { write: ["octo/*"] }, env = {}, chance, ...options } = {},
) {
  const github = intercept(routes, chance);
  const session = await connect(server, {
    settings,
    env: { GITHUB_API_URL: API, GITHUB_TOKEN: TOKEN, ...env },
    ...options,
  });
  onTestFinished(() => session.close());
  const text = async (name, args) => (await session.call(name, args)).text;
  const whole = async (name, args) => (await session.pages(name, args)).map((reply) => reply.text).join("\n");
  return { ...session, github, text, whole };
}
