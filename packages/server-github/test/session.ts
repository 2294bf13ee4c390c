import { connect } from "@ferrule/core/testing";
import { http } from "msw";
import { setupServer } from "msw/node";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import server from "../src/server.ts";
import { fakeGitHub } from "./fake.js";
import { account } from "./fixtures.js";

export const API = "http://127.0.0.1:9";
export const TOKEN = "test-token-value";

// One handler takes every request, so none reaches a network.
let current = fakeGitHub({});
const network = setupServer(http.all("*", ({ request }) => current.answer(request)));
beforeAll(() => network.listen({ onUnhandledRequest: "error" }));
afterAll(() => network.close());

export function intercept(routes) {
  current = fakeGitHub({ ...account(), ...routes });
  return current;
}

/** A client of the server, which may write to the private repository octo/site, and the GitHub behind it. */
export async function start(routes = {}, { settings = { write: ["octo/*"] }, env = {}, ...options } = {}) {
  const github = intercept(routes);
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
